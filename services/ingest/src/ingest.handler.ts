import { event, type Subject } from '#contracts';
import { estimate, examine, translatableLanguage } from '#planning';
import { applyPolicy, checkExtraction } from '#quality';
import { Documents, jobKey, ObjectStore, recordDocument, sha256, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern } from '@nestjs/microservices';

@Controller()
export class IngestHandler {
  constructor(
    private readonly store: ObjectStore,
    private readonly documents: Documents,
  ) {}

  @EventPattern<Subject>('job.submitted')
  async ingest(@Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { name, key } = job.source;
    const { encoding } = job.settings;
    const { document, reading } = await examine(
      { name, bytes: await this.store.get(key), encoding },
      job.settings,
    );
    const { rebuilt } = reading;
    const base = rebuilt
      ? { name: rebuilt.name, key: jobKey(job, `base-${sha256(rebuilt.bytes)}`), encoding: 'utf-8' }
      : { name, key, encoding };
    if (rebuilt) await this.store.put(base.key, rebuilt.bytes);
    const summary = {
      language: translatableLanguage(name, document, job.settings),
      key: await this.documents.save(job, 'document', document),
      base,
      format: document.format,
      units: document.units.length,
      notices: document.notices,
      findings: applyPolicy(checkExtraction(document, reading.visibleText()), job.settings.gates),
      estimate: estimate(document, job.settings),
    };
    await step.commit(async (tx) => {
      await recordDocument(tx, job, summary);
      return [event('document.ready', [], {})];
    });
  }
}
