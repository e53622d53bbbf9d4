import { BadInput, baseLanguage, type JobRequest, type Term } from '#contracts';
import type { Source } from '#formats';

/** A user's glossary file, with each entry marked for the target language that it serves. */
export async function readUsersGlossary(
  file: Source,
  { from, to }: Pick<JobRequest, 'from' | 'to'>,
): Promise<Term[]> {
  const { readGlossary } = await import('#formats/interchange/index');
  const several = new Set(to.map(baseLanguage)).size > 1;
  return [...new Set(to)].flatMap((language) => {
    const terms = readGlossary(file, { from, to: language });
    const unclear = several && terms.find((term) => !term.to && term.source !== term.target);
    if (unclear)
      throw new BadInput(
        `${file.name} does not say which language "${unclear.target}" is in, and the job has several; head each column with its language.`,
      );
    return terms.map((term) => ({ ...term, to: language }));
  });
}
