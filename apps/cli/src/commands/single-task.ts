import { outputName, type JobView } from '#contracts';
import { productExtensions, productionOf, subtitleExtension } from '#planning';
import { dirname, resolve } from 'node:path';
import type { Action } from '../context.js';
import { prepareFolder, uploadOf } from '../files.js';
import { requestOf } from '../job-request.js';
import { checkReplaceable, rememberDestination } from '../outputs.js';
import { seeThrough } from '../see-through.js';
import { say } from '../terminal.js';

/** A job on one file that translates nothing. */
function doing(task: 'transcribe' | 'narrate', opening: (job: JobView) => string): Action {
  return async (context) => {
    const file = context.args[0]!;
    const upload = await uploadOf(file);
    const folder = context.option('out') ?? dirname(file);
    await prepareFolder(folder);
    const session = context.session(true);
    const { input, options, request } = await requestOf(context, file, { task });
    const names = productExtensions(productionOf(request)).map((extension) =>
      outputName(upload.name, '', extension, request.section),
    );
    // A transcript's name is known only if its language is.
    if (task === 'transcribe' && request.from)
      names.push(
        outputName(upload.name, request.from, request.format ?? (await subtitleExtension(file, request))),
      );
    for (const name of names) await checkReplaceable(context, resolve(folder, name));

    const job = await session.call((client) => client.submit(upload, input, options));
    say(`${opening(job)}, as job ${job.id}.`);
    await rememberDestination(context, job.id, folder);
    return seeThrough(context, [{ job, folder }]);
  };
}

export const transcribe = doing(
  'transcribe',
  (job) => `Transcribing ${job.source} with ${job.speechEngines.join(', ') || 'pocketsphinx'}`,
);
export const narrate = doing('narrate', (job) => `Narrating ${job.source}`);
