import { BadInput, baseLanguage, languageName, type JobRequest, type Term } from '#contracts';
import type { Source } from '#formats';
import { strangeLetters } from '#quality';

/** A few words are too little to tell an older encoding by, and a misread term would go into every translation. */
export async function readTerms(
  file: Source,
  { from, to }: Partial<Record<'from' | 'to', string | undefined>>,
) {
  const { legacyEncodingOf, readGlossary } = await import('#formats/interchange/index');
  const terms = readGlossary(file, { from, to });
  const encoding = legacyEncodingOf(file);
  if (!encoding) return terms;
  const check = (text: string, language: string | undefined, other: string) => {
    // A name keeps its letters on both sides.
    if (language && strangeLetters(text, language).some((letter) => !other.toLowerCase().includes(letter)))
      throw new BadInput(
        `Read as ${encoding}, ${file.name} has "${text}" as ${languageName(language)}; save it as UTF-8, which Excel calls "CSV UTF-8".`,
      );
  };
  for (const term of terms) {
    check(term.source, from, term.target);
    check(term.target, to ?? term.to, term.source);
  }
  return terms;
}

/** A user's glossary file, with each entry marked for the target language that it serves. */
export async function readUsersGlossary(
  file: Source,
  { from, to }: Pick<JobRequest, 'from' | 'to'>,
): Promise<Term[]> {
  const several = new Set(to.map(baseLanguage)).size > 1;
  const lists = [...new Set(to)].map(async (language) => {
    const terms = await readTerms(file, { from, to: language });
    const unclear = several && terms.find((term) => !term.to && term.source !== term.target);
    if (unclear)
      throw new BadInput(
        `${file.name} does not say which language "${unclear.target}" is in, and the job has several; head each column with its language.`,
      );
    return terms.map((term) => ({ ...term, to: language }));
  });
  return (await Promise.all(lists)).flat();
}
