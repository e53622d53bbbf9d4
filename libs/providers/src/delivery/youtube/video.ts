import { BadInput } from '#contracts';
import { extname } from 'node:path';
import { fileOf } from '../files.js';
import type { Release, ReleaseFile } from '../port.js';
import { bytes, characters, fittedDescription, shorten, titleAndAuthor } from '../wording.js';

const TITLE_CHARACTERS = 100;
const SHORTEST_TITLE = 30;
const DESCRIPTION_BYTES = 5000;
const EDUCATION = '27';
const LARGEST = { video: 256e9, thumbnail: 50e6, captions: 100e6 };
const IMAGE_TYPES: Record<string, string> = {
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.png': 'image/png',
};

export interface Snippet {
  title: string;
  description: string;
  categoryId: string;
  defaultLanguage: string;
  defaultAudioLanguage: string;
  tags?: string[];
}

export interface Video {
  id: string;
  snippet: Snippet;
  status: {
    privacyStatus: 'private' | 'unlisted' | 'public';
    uploadStatus: 'uploaded' | 'processed' | 'failed' | 'rejected' | 'deleted';
    failureReason?: string;
    rejectionReason?: string;
    publishAt?: string;
    embeddable?: boolean;
    publicStatsViewable?: boolean;
    license?: string;
    selfDeclaredMadeForKids?: boolean;
  };
}

/** What the release asks of YouTube. */
export interface Wanted {
  snippet: Snippet;
  video: ReleaseFile;
  thumbnail: ReleaseFile | undefined;
  captions: ReleaseFile | undefined;
}

/** YouTube refuses angle brackets. */
const allowed = (text: string) => text.replaceAll('<', '‹').replaceAll('>', '›');

/** The author's name is whole or left to the description: half a name is a wrong name. */
function fittedTitle(release: Release): string {
  const { title, author } = titleAndAuthor(release);
  const suffix = title.includes(author) && title.length <= TITLE_CHARACTERS ? '' : ` – ${author}`;
  const kept = TITLE_CHARACTERS - suffix.length >= Math.min(title.length, SHORTEST_TITLE) ? suffix : '';
  return shorten(title, TITLE_CHARACTERS - kept.length, characters) + kept;
}

export const imageType = ({ name }: ReleaseFile) => IMAGE_TYPES[extname(name).toLowerCase()];

export function wantedOf(release: Release): Wanted {
  const [video, thumbnail, captions] = (['video', 'thumbnail', 'captions'] as const).map((role) => {
    const file = fileOf(release, role);
    if (file && (file.size === 0 || file.size > LARGEST[role])) {
      throw new BadInput(
        `YouTube takes a ${role} file that is not empty and at most ${LARGEST[role] / 1e6} MB; replace this one.`,
      );
    }
    return file;
  });
  if (!video) throw new BadInput('The release has no video for YouTube; make one, or leave YouTube out.');
  if (thumbnail && !imageType(thumbnail))
    throw new BadInput('YouTube takes a JPEG or PNG thumbnail; convert this one.');
  const measure = (text: string) => bytes(allowed(text));
  const snippet = {
    title: allowed(fittedTitle(release)),
    description: allowed(
      fittedDescription(release, {
        target: 'youtube',
        service: 'YouTube',
        limit: DESCRIPTION_BYTES,
        measure,
      }),
    ),
    categoryId: EDUCATION,
    defaultLanguage: release.language,
    defaultAudioLanguage: release.language,
  };
  return { snippet, video, thumbnail, captions };
}

/** An update resets what it omits, so the owner's other choices go back with it. A scheduled time does not. */
export function statusOf(privacyStatus: 'private' | 'public', current?: Video['status']) {
  const { embeddable = true, publicStatsViewable = true, license, selfDeclaredMadeForKids } = current ?? {};
  return {
    privacyStatus,
    containsSyntheticMedia: true,
    embeddable,
    publicStatsViewable,
    license,
    selfDeclaredMadeForKids,
  };
}

export function hasWording({ snippet }: Video, wanted: Snippet): boolean {
  return snippet.title === wanted.title && snippet.description === wanted.description;
}
