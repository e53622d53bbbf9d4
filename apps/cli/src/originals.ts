import {
  BadInput,
  baseLanguage,
  groupBy,
  jobRequestSchema,
  languageInName,
  parseInput,
  splitName,
} from '#contracts';
import { formatByExtension } from '#formats';
import { examine } from '#planning';
import { basename } from 'node:path';
import type { Context } from './context.js';
import { sourceAt } from './files.js';
import { say } from './terminal.js';

const languagesSchema = jobRequestSchema.pick({ from: true, to: true }).partial();

export const formatOf = (path: string) => formatByExtension(splitName(basename(path)).extension);
const namedLanguage = (path: string) => languageInName(basename(path));

/** `ep1` of `ep1.mkv` and of `ep1.en.srt`. */
export function workOf(path: string): string {
  const { stem } = splitName(basename(path));
  return namedLanguage(path) ? splitName(stem).stem : stem;
}

/** Of its text, since the `vi` of `vol.vi.md` is no language. */
async function baseLanguageOf(path: string): Promise<string> {
  return baseLanguage((await examine(await sourceAt(path), {})).document.language ?? '');
}

/** Of a work that a folder holds in several languages, as after an output was mended by hand, keeps one language. */
export async function originalsAmong(context: Context, paths: readonly string[]): Promise<string[]> {
  const { from, to = [] } = parseInput(languagesSchema, {
    from: context.option('from'),
    to: context.option('to'),
  });
  const byName = groupBy(paths, namedLanguage);
  const originals: string[] = [];
  for (const group of groupBy(paths, (path) => `${formatOf(path)!.family} ${workOf(path)}`).values()) {
    const versions = [];
    for (const path of group) {
      const language = group.length > 1 ? await baseLanguageOf(path) : '';
      const claim =
        from && language === baseLanguage(from)
          ? Infinity
          : to.map(baseLanguage).includes(language)
            ? 0
            : byName.get(namedLanguage(path))!.length;
      versions.push({ path, language, claim });
    }
    const best = versions.reduce((a, b) => (b.claim > a.claim ? b : a));
    for (const { path, language, claim } of versions) {
      if (!language || language === best.language) originals.push(path);
      else if (claim === best.claim && !from)
        throw new BadInput(
          `${best.path} and ${path} are one work in two languages; name the language to translate from with --from.`,
        );
      else if (claim < best.claim && language === baseLanguage(namedLanguage(path) ?? ''))
        say(`Leaving out ${path}, which is ${basename(best.path)} in another language.`);
      else originals.push(path);
    }
  }
  return originals;
}
