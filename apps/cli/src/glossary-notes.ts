import { baseLanguage, counted, languageName, type JobRequest } from '#contracts';
import type { Context } from './context.js';
import { sourceAt } from './files.js';

/** How --glossary was understood, since a file typed by hand can be read otherwise than it was meant. */
export async function glossaryNotes(context: Context, { from, to }: JobRequest): Promise<string[]> {
  const path = context.option('glossary');
  if (!path) return [];
  const file = await sourceAt(path);
  const { readGlossary } = await import('#formats/interchange/index');
  const lists = [...new Set(to)].map((language) => ({
    language,
    terms: readGlossary(file, { from, to: language }),
  }));
  const counts = lists.map(
    ({ language, terms }) => `${counted(terms.length, 'term')} for ${languageName(language)}`,
  );
  const shared =
    new Set(to.map(baseLanguage)).size > 1 &&
    lists[0]!.terms.find((term) => !term.to && term.source !== term.target);
  return [
    `${file.name} gives ${counts.join(', ')}.`,
    ...(shared
      ? [
          `It names no language, so "${shared.source}" becomes "${shared.target}" in all of them; to keep them apart, head a column with each language.`,
        ]
      : []),
  ];
}
