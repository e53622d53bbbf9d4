import { BadInput } from '#contracts';
import { fileOf, namedFiles, publicName } from '../files.js';
import type { Release, ReleaseFile } from '../port.js';

/** GitHub refuses larger files. */
const LARGEST_FILE = 100 * 2 ** 20;
const POST_NAME = /^((\d{4})-(\d\d)-(\d\d)-([\p{L}\p{M}\p{N}_.-]+))\.md$/u;
/** Jekyll could take these for pages, and run their text as Liquid. */
const PAGE_LIKE = /\.(?:md|markdown|mkdn?|mkdown|x?html?|txt)$/i;

export interface Entry {
  file: ReleaseFile;
  /** In the repository. */
  path: string;
  /** On the built site. */
  url: string;
  zipped: boolean;
}

export interface Layout {
  name: string;
  /** The post comes first. */
  entries: [Entry, ...Entry[]];
}

/** Where a release goes in a Jekyll site. Sound and video stay out, as a repository keeps every file for ever. */
export function layoutOf(release: Release): Layout {
  const post = fileOf(release, 'post');
  if (!post)
    throw new BadInput(
      'The git target publishes a post, and this release has none; write the post, or leave git out.',
    );
  const [, name, year, month, day, slug] = POST_NAME.exec(post.name) ?? [];
  if (!name)
    throw new BadInput('Jekyll would not find a post of this name; name it like 2027-01-31-title.md.');
  const files = namedFiles(
    release.files.filter(({ role }) => ['post', 'edition', 'thumbnail'].includes(role)),
  );
  const assets = files
    .filter((file) => file !== post)
    .map((file) => {
      if (file.size > LARGEST_FILE)
        throw new BadInput(
          `${publicName(file)} is over the 100 MB that a file in a repository may be; leave git out.`,
        );
      const zipped = PAGE_LIKE.test(file.name);
      const path = `assets/releases/${name}/${publicName(file)}${zipped ? '.zip' : ''}`;
      return { file, path, url: encodeURI(path), zipped };
    });
  const url = encodeURI(`${year}/${month}/${day}/${slug}.html`);
  return { name, entries: [{ file: post, path: `_posts/${post.name}`, url, zipped: false }, ...assets] };
}
