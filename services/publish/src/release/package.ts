import { languageName, type Job, type Work } from '#contracts';
import type { FileRole } from '#providers/delivery/index';
import { sha256, type Package, type ReleaseRecord } from '#runtime';
import type { StoredArtifact } from '../artifacts.js';

const ENDINGS: [FileRole, string][] = [
  ['audiobook', '.m4b'],
  ['mp3', '.mp3'],
  ['video', '.mp4'],
  ['captions', '.captions.srt'],
  ['thumbnail', '.thumbnail.jpg'],
];

function roleOf({ role, name }: StoredArtifact): FileRole | undefined {
  if (role === 'output' || role === 'post') return role === 'output' ? 'edition' : role;
  return role === 'media' || role === 'artwork'
    ? ENDINGS.find(([, ending]) => name.endsWith(ending))?.[0]
    : undefined;
}

/** All that would go public. */
export function packageOf(
  job: Job,
  language: string,
  work: Partial<Work>,
  { mended }: ReleaseRecord,
  artifacts: readonly StoredArtifact[],
  links: Package['links'],
): Package {
  const { title = '', author = '', originalTitle, date, source } = work;
  const original = [originalTitle, date].filter(Boolean).join(', ');
  const made = job.settings.production!.narrate
    ? 'Machine translation and synthetic narration'
    : 'Machine translation';
  return {
    id: sha256(JSON.stringify([job.tenant, job.id, job.createdAt, language])).slice(0, 12),
    title,
    originalTitle,
    author,
    date,
    description:
      mended.description ??
      `${title}, by ${author}${original && ` (${original})`}, translated from ${languageName(job.document!.language)}.`,
    attribution: mended.attribution ?? `${made}.${source ? ` Source text: ${source}` : ''}`,
    language,
    files: artifacts.flatMap((file) => {
      const role = roleOf(file);
      return role ? { role, name: file.name, key: file.key, sha256: file.sha256, size: file.size } : [];
    }),
    links,
  };
}

/** Covers every word and byte, and where they go. The order of keys is fixed, since the database does not keep it. */
export function editionHash(staged: Package, targets: readonly string[]): string {
  const { title, originalTitle, author, date, description, attribution, language, files, links } = staged;
  const contents = files.map(({ role, name, sha256: hash }) => `${role} ${name} ${hash}`).sort();
  return sha256(
    JSON.stringify([
      title,
      originalTitle,
      author,
      date,
      description,
      attribution,
      language,
      contents,
      Object.entries(links).sort(),
      targets.toSorted(),
    ]),
  );
}
