import { unreachable } from '#client';
import type { Artifact, JobView, OutputOrigin } from '#contracts';
import { BadInput, codeOf } from '#contracts/errors';
import { writeAtomically } from '#runtime/atomic-file';
import { dataFolder } from '#runtime/load-settings';
import { createWriteStream } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Context } from './context.js';
import { hashIfThere, prepareFolder } from './files.js';

/** A file may be replaced if the store has those very bytes as an output, since then nothing is lost. */
async function occupantOf(context: Context, hash: string | undefined) {
  const origin = hash ? await context.session().call((client) => client.originOf(hash)) : undefined;
  return { origin, isReplaceable: !hash || origin !== undefined };
}

export async function isOursOrAbsent(context: Context, path: string): Promise<boolean> {
  return (await occupantOf(context, await hashIfThere(path))).isReplaceable;
}

/** Whether a file holds another job's corrections that this job lacks. Memory carries no corrections of what was heard. */
function lacksCorrections(job: JobView, { role }: Artifact, origin: OutputOrigin | undefined): boolean {
  if (!origin?.editedAt || origin.job === job.id) return false;
  return role === 'transcript' || origin.editedAt > job.createdAt;
}

const notOurs = (path: string) =>
  new BadInput(
    `${path} exists, and Dragoman did not write it or it has changed since; move it, or replace it with --force.`,
  );

export async function checkReplaceable(context: Context, path: string): Promise<void> {
  if (!context.isOn('force') && !(await isOursOrAbsent(context, path))) throw notOurs(path);
}

async function download(context: Context, job: JobView, artifact: Artifact, path: string): Promise<void> {
  await context.session().call((client) =>
    writeAtomically(path, async (partial) => {
      const { body } = await client.download(job.id, artifact);
      await pipeline(body!, createWriteStream(partial)).catch((error: Error) => {
        throw 'syscall' in error
          ? new Error(`Cannot write ${path} (${codeOf(error)}); mend that and run the command again.`)
          : unreachable(client.address.url);
      });
      if ((await hashIfThere(partial)) !== artifact.sha256)
        throw new Error(`${path} did not arrive whole; run the command again.`);
    }),
  );
}

async function save(context: Context, job: JobView, artifact: Artifact, folder: string): Promise<string> {
  const path = resolve(folder, basename(artifact.name));
  const hash = await hashIfThere(path);
  if (hash === artifact.sha256) return path;
  await prepareFolder(folder);
  const { origin, isReplaceable } = await occupantOf(context, context.isOn('force') ? undefined : hash);
  if (!isReplaceable) throw notOurs(path);
  if (lacksCorrections(job, artifact, origin))
    throw new BadInput(
      `${path} holds corrections from job ${origin!.job} that job ${job.id} lacks; keep it, or replace it with --force.`,
    );
  await download(context, job, artifact, path);
  return path;
}

const HANDED_OUT = ['output', 'media', 'post', 'research', 'listening'] as const;

function outputsOf(job: JobView): Artifact[] {
  const inRole = (role: Artifact['role'], language?: string) =>
    job.artifacts.filter((each) => each.role === role && each.language === (language ?? each.language));
  const published = job.targets.flatMap(({ state, language }) =>
    ['published', 'producing', 'staged'].includes(state) ? language : [],
  );
  return job.task === 'transcribe'
    ? inRole('transcript')
    : published.flatMap((language) => HANDED_OUT.flatMap((role) => inRole(role, language)));
}

/** Writes the files of the languages that are published, and returns their paths. */
export async function saveOutputs(context: Context, job: JobView, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const artifact of outputsOf(job)) paths.push(await save(context, job, artifact, folder));
  return paths;
}

/** Whoever has changed a file by hand may think that the release holds the change. */
export async function checkUnchanged(context: Context, job: JobView, folder: string): Promise<void> {
  if (context.isOn('force')) return;
  for (const path of outputsOf(job).map(({ name }) => resolve(folder, basename(name))))
    if (!(await isOursOrAbsent(context, path)))
      throw new BadInput(
        `${path} has changes that the release lacks, so nothing was done; make them with "dragoman review ${job.id} --all", and move the file.`,
      );
}

/** A translated recording's own words. They were not asked for, so a file in their way is left alone, --force or not. */
export async function saveTranscript(
  context: Context,
  job: JobView,
  folder: string,
): Promise<string | undefined> {
  const artifact = job.artifacts.find(({ role }) => role === 'transcript');
  if (!artifact || job.task === 'transcribe') return undefined;
  const path = resolve(folder, basename(artifact.name));
  const { origin, isReplaceable } = await occupantOf(context, await hashIfThere(path));
  const isFree = isReplaceable && !lacksCorrections(job, artifact, origin);
  return save(context, job, artifact, isFree ? folder : ownFolder(context, job.id));
}

/** A path to each named file, to look at: where it has been written already, or else in a copy made now. */
export async function saveForPreview(
  context: Context,
  job: JobView,
  names: string[],
): Promise<Map<string, string>> {
  const destination = await destinationOf(context, job.id);
  const spare = context.flags.out?.toString() ?? join(ownFolder(context, job.id), 'release');
  const paths = new Map<string, string>();
  for (const artifact of job.artifacts.filter(({ name }) => names.includes(name))) {
    const written = resolve(destination, basename(artifact.name));
    const isThere = (await hashIfThere(written)) === artifact.sha256;
    paths.set(artifact.name, isThere ? written : await save(context, job, artifact, spare));
  }
  return paths;
}

const ownFolder = (context: Context, id: string) =>
  join(dataFolder(context.settings), 'jobs', encodeURIComponent(id));

/** Saves one language's reports and what is in quarantine, and returns the folder. */
export async function saveReports(
  context: Context,
  job: JobView,
  language: string,
  given?: string,
): Promise<string> {
  const folder = given ?? join(ownFolder(context, job.id), language);
  if (!given) await rm(folder, { recursive: true, force: true });
  await prepareFolder(folder);
  const files = job.artifacts
    .filter((each) => each.language === language && each.role !== 'media' && each.role !== 'artwork')
    .map((artifact) => ({ artifact, path: join(folder, basename(artifact.name)) }));
  for (const { artifact, path } of files)
    if ((await hashIfThere(path)) !== artifact.sha256) await checkReplaceable(context, path);
  for (const { artifact, path } of files) await download(context, job, artifact, path);
  return resolve(folder);
}

/** So that `resume` and `repair` write where `translate` would have. */
export async function rememberDestination(context: Context, id: string, folder: string): Promise<void> {
  await mkdir(ownFolder(context, id), { recursive: true, mode: 0o700 });
  await writeFile(join(ownFolder(context, id), 'destination'), resolve(folder));
}

export async function destinationOf(context: Context, id: string): Promise<string> {
  const remembered = () =>
    readFile(join(ownFolder(context, id), 'destination'), 'utf8').catch(() => undefined);
  return context.flags.out?.toString() ?? (await remembered()) ?? context.option('out') ?? '.';
}

/** Removes the reports and the destination that this machine has kept of a job. */
export function forgetJob(context: Context, id: string): Promise<void> {
  return rm(ownFolder(context, id), { recursive: true, force: true });
}
