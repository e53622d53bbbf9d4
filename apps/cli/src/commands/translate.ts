import { BadInput, jobRequestSchema, outputName, parseInput, withDefaults } from '#contracts';
import type { JobRequest, JobRequestInput } from '#contracts';
import { openAsBlob } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Action, Context } from '../context.js';
import { checkReadable } from '../files.js';
import { checkReplaceable, prepareFolder, rememberDestination } from '../outputs.js';
import { seeThrough, type Errand } from '../see-through.js';
import { say } from '../terminal.js';

export function requestOf({ flags, settings }: Context): JobRequestInput {
  const typed = Object.entries(flags).filter(([name]) => name in jobRequestSchema.shape);
  return withDefaults(Object.fromEntries(typed), settings);
}

const folderFor = (context: Context, file: string) => context.option('out') ?? dirname(file);

/** All that can be wrong with the outputs is said before any call is bought. */
async function checkOutputs(context: Context, files: string[], { to }: JobRequest): Promise<void> {
  const claimed = new Map(files.map((file) => [resolve(file), `the source ${file}`]));
  for (const file of files) {
    await prepareFolder(folderFor(context, file));
    for (const language of new Set(to)) {
      const path = resolve(folderFor(context, file), outputName(basename(file), language));
      if (claimed.has(path))
        throw new BadInput(
          `The translation of ${file} would replace ${claimed.get(path)}; rename one, or translate them apart with another --out.`,
        );
      claimed.set(path, `that of ${file}`);
      await checkReplaceable(context, path);
    }
  }
}

export const translate: Action = async (context) => {
  const files = [...new Map(context.args.map((file) => [resolve(file), file])).values()];
  for (const file of files) await checkReadable(file);
  const input = requestOf(context);
  const request = parseInput(jobRequestSchema, input);
  if (context.isOn('dryRun')) return (await import('./dry-run.js')).dryRun(context, files, request);
  if (request.jobId && files.length > 1) throw new BadInput('--job-id names one job; give one file with it.');
  await checkOutputs(context, files, request);

  const errands: Errand[] = [];
  for (const file of files) {
    const upload = { name: basename(file), content: await openAsBlob(file) };
    const job = await context.session().call((client) => client.submit(upload, input, { resume: true }));
    const engine = job.engine === job.model ? job.engine : `${job.engine} (${job.model})`;
    say(`Translating ${job.source} with ${engine}, preset ${job.preset}, as job ${job.id}.`);
    errands.push({ job, folder: folderFor(context, file) });
    await rememberDestination(context, job.id, folderFor(context, file));
  }
  return seeThrough(context, errands);
};
