import type { JobRequest, Term } from '#contracts';
import type { Source } from '#formats';

/** A user's glossary file, with each entry marked for the target language that it serves. */
export async function readUsersGlossary(
  file: Source,
  { from, to }: Pick<JobRequest, 'from' | 'to'>,
): Promise<Term[]> {
  const { readGlossary } = await import('#formats/interchange/index');
  return [...new Set(to)].flatMap((language) =>
    readGlossary(file, { from, to: language }).map((term) => ({ ...term, to: language })),
  );
}
