import { BadInput, outputName, rebuiltExtension, videoExtension, type JobRequest } from '#contracts';
import { isRecording, outputFormat, productExtensions, productionOf, subtitleExtension } from '#planning';
import { randomUUID } from 'node:crypto';
import { basename, dirname, resolve } from 'node:path';
import type { Action, Context } from '../context.js';
import { prepareFolder, uploadOf } from '../files.js';
import { glossaryNotes } from '../glossary-notes.js';
import { inputFiles } from '../inputs.js';
import { requestOf } from '../job-request.js';
import { checkReplaceable, rememberDestination } from '../outputs.js';
import { seeThrough, type Errand } from '../see-through.js';
import { say } from '../terminal.js';

const folderFor = (context: Context, file: string) => context.option('out') ?? dirname(file);

/** All that can be wrong with the outputs is said before any call is bought. */
async function checkOutputs(context: Context, files: string[], request: JobRequest): Promise<void> {
  const { to, format, embed, section } = request;
  const claimed = new Map(files.map((file) => [resolve(file), `the source ${file}`]));
  for (const file of files) {
    await prepareFolder(folderFor(context, file));
    const own = format
      ? outputFormat(format)
      : (await isRecording(file))
        ? await subtitleExtension(file, request)
        : rebuiltExtension(file);
    const extensions = [
      own,
      ...(embed ? [videoExtension(file)] : []),
      ...productExtensions(productionOf(request)),
    ];
    for (const name of [...new Set(to)].flatMap((language) =>
      extensions.map((extension) => outputName(basename(file), language, extension, section)),
    )) {
      const path = resolve(folderFor(context, file), name);
      if (claimed.has(path)) {
        throw new BadInput(
          `The translation of ${file} would replace ${claimed.get(path)}; rename one, or translate them apart with another --out.`,
        );
      }
      claimed.set(path, `that of ${file}`);
      await checkReplaceable(context, path);
    }
  }
}

export const translate: Action = async (context) => {
  const files = await inputFiles(context);
  const { input, options, request, profile } = await requestOf(context, files[0]!);
  const notes = await glossaryNotes(context, request);
  if (context.isOn('dryRun')) {
    for (const line of notes) say(line);
    return (await import('./inspect.js')).dryRun(context, files, request, profile);
  }
  if (request.jobId && files.length > 1) throw new BadInput('--job-id names one job; give one file with it.');
  await checkOutputs(context, files, request);

  // Files given in one command share a brief.
  const fields = files.length > 1 ? { ...input, series: randomUUID(), seriesSize: files.length } : input;
  const errands: Errand[] = [];
  for (const file of files) {
    const upload = await uploadOf(file);
    const job = await context.session().call((client) => client.submit(upload, fields, options));
    const engine = job.engine === job.model ? job.engine : `${job.engine} (${job.model})`;
    const verb = job.status === 'published' ? 'Already translated' : 'Translating';
    say(`${verb} ${job.source} with ${engine}, preset ${job.preset}, as job ${job.id}.`);
    errands.push({ job, folder: folderFor(context, file) });
    await rememberDestination(context, job.id, folderFor(context, file));
  }
  for (const line of notes) say(line);
  return seeThrough(context, errands);
};
