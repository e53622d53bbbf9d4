import { BadInput } from '#contracts';
import { archive } from './archive/archive.js';
import { folder } from './folder.js';
import { git } from './git/git.js';
import type { ReleaseTarget } from './port.js';
import { s3 } from './s3.js';
import { youtube } from './youtube/youtube.js';

/** In the order in which they go public: the files, then the video that links to them, then the post that announces all. */
export const releaseTargets: readonly ReleaseTarget[] = [folder, s3, archive, youtube, git];

const OTHER_NAMES = new Map([
  ['archive.org', 'archive'],
  ['github', 'git'],
]);

export function findTarget(name: string): ReleaseTarget {
  const plain = name.trim().toLowerCase();
  const found = releaseTargets.find(({ id }) => id === (OTHER_NAMES.get(plain) ?? plain));
  if (found) return found;
  throw new BadInput(
    `"${name}" is not a release target; choose from ${releaseTargets.map(({ id }) => id).join(', ')}.`,
  );
}

/** The targets named, each once, in the order in which they go public. */
export function inReleaseOrder(names: readonly string[]): ReleaseTarget[] {
  const named = names.map(findTarget);
  return releaseTargets.filter((target) => named.includes(target));
}
