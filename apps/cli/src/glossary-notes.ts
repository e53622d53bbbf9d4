import { counted, languageName, type JobRequest } from '#contracts';
import { readUsersGlossary } from '#planning';
import type { Context } from './context.js';
import { sourceAt } from './files.js';

/** How --glossary was understood, since a file typed by hand can be read otherwise than it was meant. */
export async function glossaryNotes(context: Context, request: JobRequest): Promise<string[]> {
  const path = context.option('glossary');
  if (!path) return [];
  const file = await sourceAt(path);
  const terms = await readUsersGlossary(file, request);
  const counts = [...new Set(request.to)].map(
    (language) =>
      `${counted(terms.filter(({ to }) => to === language).length, 'term')} for ${languageName(language)}`,
  );
  return [`${file.name} gives ${counts.join(', ')}.`];
}
