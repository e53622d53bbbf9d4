import { zipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { withScratchFolder } from '../../files.js';
import { ProviderError } from '../../provider-error.js';
import { fingerprint, publicName } from '../files.js';
import { gitIn, type Git } from './program.js';
import type { Remote } from './remote.js';
import type { Entry, Layout } from './site.js';

async function storeBlob(git: Git, { file, zipped }: Entry): Promise<string> {
  const content = await readFile(file.path);
  const blob = zipped ? zipSync({ [publicName(file)]: content }, { mtime: '2000-01-01T12:00' }) : content;
  return git(['hash-object', '-w', '--no-filters', '--stdin'], blob);
}

/** The trailer is the record of the push: it is on the remote exactly when the files are. */
async function commitOnce(
  git: Git,
  branch: string,
  releaseId: string,
  { name, entries }: Layout,
): Promise<void> {
  const owner = `Dragoman-Release: ${fingerprint(releaseId).slice(0, 16)}`;
  const trailer = `${owner} ${fingerprint(entries.map(({ path, file }) => [path, file.sha256])).slice(0, 16)}`;
  const refs = (await git(['for-each-ref', '--format=%(refname)', branch])).split('\n');
  const exists = refs.includes(branch);
  if (exists) {
    const last = await git(['log', '-1', '--format=%B', '--fixed-strings', `--grep=${owner}`, branch, '--']);
    if (last.includes(trailer)) return;
    if (!last && (await git(['ls-tree', '--name-only', branch, '--', ...entries.map(({ path }) => path)]))) {
      throw new ProviderError(
        'rejected',
        `The repository already holds ${name} from elsewhere; move that post, then resume the job.`,
      );
    }
    await git(['read-tree', branch]);
  }
  const lines = await Promise.all(
    entries.map(async (entry) => `100644 ${await storeBlob(git, entry)}\t${entry.path}\0`),
  );
  await git(['update-index', '-z', '--index-info'], lines.join(''));
  const tree = await git(['write-tree', '--missing-ok']);
  // The name stands for the title, in which a forge would act on "[skip ci]" or "fixes #1".
  const commit = await git(
    ['commit-tree', tree, ...(exists ? ['-p', branch] : [])],
    `Release ${name}\n\n${trailer}\n`,
  );
  await git(['push', '--quiet', '--no-verify', '--no-thin', 'origin', `${commit}:${branch}`]);
}

/** Works in a fresh clone with no work tree and no old files' content, so a kill leaves nothing to mend. */
export async function pushRelease(
  remote: Remote,
  releaseId: string,
  layout: Layout,
  signal?: AbortSignal,
): Promise<void> {
  await withScratchFolder(async (folder) => {
    const git = gitIn(folder, remote, signal);
    await git(['clone', '--quiet', '--bare', '--no-tags', '--filter=blob:none', '--', remote.url, folder]);
    await commitOnce(
      git,
      remote.branch ? `refs/heads/${remote.branch}` : await defaultBranch(git),
      releaseId,
      layout,
    );
  });
}

/** A bare repository's HEAD can name a branch that nobody made, and a post there would never be seen. */
async function defaultBranch(git: Git): Promise<string> {
  const head = await git(['symbolic-ref', 'HEAD']);
  const branches = (await git(['for-each-ref', '--format=%(refname)', 'refs/heads']))
    .split('\n')
    .filter(Boolean);
  if (branches.length === 0 || branches.includes(head)) return head;
  if (branches.length === 1) return branches[0]!;
  throw new ProviderError('rejected', 'The repository has no default branch; set DRAGOMAN_GIT_BRANCH.');
}
