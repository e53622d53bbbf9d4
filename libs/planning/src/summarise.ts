import type { DocumentSummary, Job, JobRef, Settings } from '#contracts';
import type { Source } from '#formats';
import { applyPolicy, checkExtraction } from '#quality';
import { estimate } from './estimate.js';
import { examine, languageOfWork } from './examine.js';
import { checkProduction, withCost } from './production.js';

export interface Shelf {
  save(job: JobRef, kind: string, value: object): Promise<string>;
  saveBytes(job: JobRef, kind: string, bytes: Uint8Array): Promise<string>;
}

/** Reads what a job is to translate, runs the extraction gate, and stores the document. `key` is the file's, if it is stored. */
export async function summarise(
  job: Job,
  file: Source & { key?: string },
  from: string | undefined,
  shelf: Shelf,
  given: Settings,
): Promise<DocumentSummary> {
  const { document, reading } = await examine(file, { ...job.settings, from });
  const language = languageOfWork(job.source.name, document);
  const usd = await checkProduction(job.settings, { ...document, language }, given);
  const { name, bytes, encoding, key } = reading.rebuilt
    ? { ...reading.rebuilt, encoding: 'utf-8', key: undefined }
    : { ...file, encoding: file.encoding ?? document.encoding };
  return {
    language,
    key: await shelf.save(job, 'document', document),
    base: { name, key: key ?? (await shelf.saveBytes(job, 'base', bytes)), encoding },
    format: document.format,
    units: document.units.length,
    notices: document.notices,
    findings: applyPolicy(checkExtraction(document, reading.visibleText()), job.settings.gates),
    estimate: withCost(estimate(document, job.settings), usd),
  };
}
