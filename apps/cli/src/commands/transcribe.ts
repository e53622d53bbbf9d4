import { dirname } from 'node:path';
import type { Action } from '../context.js';
import { prepareFolder, uploadOf } from '../files.js';
import { requestOf } from '../job-request.js';
import { rememberDestination } from '../outputs.js';
import { seeThrough } from '../see-through.js';
import { say } from '../terminal.js';

export const transcribe: Action = async (context) => {
  const file = context.args[0]!;
  const upload = await uploadOf(file);
  const folder = context.option('out') ?? dirname(file);
  await prepareFolder(folder);
  const { input, options } = await requestOf(context, file, { task: 'transcribe' });
  const job = await context.session(true).call((client) => client.submit(upload, input, options));
  say(`Transcribing ${job.source} with ${job.speechEngines.join(', ') || 'pocketsphinx'}, as job ${job.id}.`);
  await rememberDestination(context, job.id, folder);
  return seeThrough(context, [{ job, folder }]);
};
