import { BadInput, baseLanguage, jobRequestSchema, languageInName, parseInput, splitName } from '#contracts';
import { basename } from 'node:path';
import type { Context } from './context.js';
import { say } from './terminal.js';

const languagesSchema = jobRequestSchema.pick({ from: true, to: true }).partial();
const languageOf = (path: string) => languageInName(basename(path));

/** `ep1` of `ep1.mkv` and of `ep1.en.srt`. */
export function workOf(path: string): string {
  const { stem } = splitName(basename(path));
  return languageOf(path) ? splitName(stem).stem : stem;
}

function groupsOf<Key>(paths: readonly string[], keyOf: (path: string) => Key): Map<Key, string[]> {
  const groups = new Map<Key, string[]>();
  for (const path of paths)
    (groups.get(keyOf(path)) ?? groups.set(keyOf(path), []).get(keyOf(path))!).push(path);
  return groups;
}

/** Of a work that a folder holds in several languages, as after an output was mended by hand, keeps one language. */
export function originalsAmong(context: Context, paths: readonly string[]): string[] {
  const { from, to = [] } = parseInput(languagesSchema, {
    from: context.option('from'),
    to: context.option('to'),
  });
  const byLanguage = groupsOf(paths, languageOf);
  const claim = (language: string | undefined) => {
    if (language && to.includes(language)) return 0;
    if (language && from && baseLanguage(language) === baseLanguage(from)) return Infinity;
    // With --from, a name without a language outranks one with another.
    return byLanguage.get(language)!.length + (from && !language ? paths.length : 0);
  };
  return [...groupsOf(paths, workOf).values()].flatMap((versions) => {
    const strongest = Math.max(...versions.map((path) => claim(languageOf(path))));
    const originals = versions.filter((path) => claim(languageOf(path)) === strongest);
    const rival = originals.find((path) => languageOf(path) !== languageOf(originals[0]!));
    if (rival)
      throw new BadInput(
        `${originals[0]} and ${rival} are one work in two languages; name the language to translate from with --from.`,
      );
    for (const path of versions.filter((each) => !originals.includes(each)))
      say(`Leaving out ${path}, which is ${basename(originals[0]!)} in another language.`);
    return originals;
  });
}
