import { BadInput, baseLanguage, hard, type Finding } from '#contracts';
import type { Source, WriteOptions } from '../format.js';
import { descendants, textOf, type XmlElement } from '../xml/index.js';
import { drawingsOf } from './drawings.js';
import { isOn, relationshipIds, wordValue } from './elements.js';
import { targetOf } from './language.js';
import { openPackage, type Package, type Part } from './package.js';

/** What has an identity, and so must occur exactly as often as before. */
const UNIQUE =
  /^(?:bookmark(?:Start|End)|\w+Range(?:Start|End)|(?:footnote|endnote|comment)(?:Reference)?|ins|del|moveFrom|moveTo|delText|drawing|pict|object|sectPr|tbl|tc|sdt)$/;
/** What the translations of a bilingual file may repeat. */
const REPEATABLE = /^(?:fldChar|instrText|fldSimple|hyperlink|oMath|sym)$/;

function signatureOf(element: XmlElement): string {
  const { local } = element;
  const details = ['id', 'name', 'fldCharType', 'instr', 'anchor'].map((name) => wordValue(element, name));
  const text = local === 'instrText' || local === 'delText' ? textOf(element) : '';
  return [local, ...details, ...relationshipIds(element), text].filter(Boolean).join(' ');
}

function compare(before: Part, after: Part, bilingual: boolean | undefined): Finding[] {
  const surplus = new Map<string, { count: number; mayGrow: boolean }>();
  for (const [{ root }, step] of [
    [before, -1],
    [after, 1],
  ] as const)
    for (const element of descendants(root)) {
      const repeatable = REPEATABLE.test(element.local);
      if (!repeatable && !UNIQUE.test(element.local)) continue;
      const signature = signatureOf(element);
      surplus.set(signature, {
        count: (surplus.get(signature)?.count ?? 0) + step,
        mayGrow: repeatable && !!bilingual,
      });
    }
  const [signature, change] =
    [...surplus].find(([, { count, mayGrow }]) => count < 0 || (count > 0 && !mayGrow)) ?? [];
  if (!change) return [];
  const verb = change.count < 0 ? 'lost' : 'gained';
  return [hard('artifact', 'markup-changed', `${after.path} ${verb} an element: ${signature}.`)];
}

function checkLanguage({ stories }: Package, language: string): Finding[] {
  const all = (local: string) => stories.flatMap(({ root }) => descendants(root, local));
  if (!all('lang').some((lang) => baseLanguage(wordValue(lang) ?? '') === baseLanguage(language)))
    return [hard('metadata', 'language-tag', `No text of the written file is marked as ${language}.`)];
  if (targetOf(language).rightToLeft && !all('bidi').some(isOn))
    return [hard('metadata', 'direction', 'No paragraph of the written file runs from right to left.')];
  return [];
}

export function validateDocx(
  written: Source,
  original: Source,
  { language, bilingual }: WriteOptions,
): Finding[] {
  const before = openPackage(original);
  let after: Package;
  try {
    after = openPackage(written);
    drawingsOf(after);
  } catch (error) {
    if (error instanceof BadInput) return [hard('artifact', 'unreadable', error.message)];
    throw error;
  }
  const drawn = drawingsOf(before).flatMap(({ part, copies }) => [part, ...copies]);
  const editable = new Set(
    [...before.stories, ...drawn, before.styles, before.core].map((part) => part?.path),
  );
  const changed = before.archive.names.filter(
    (name) => !editable.has(name) && !before.archive.matches(after.archive, name),
  );
  const pairs = before.stories.map(
    (part) => [part, after.stories.find(({ path }) => path === part.path)] as const,
  );
  const translated = pairs.some(([part, twin]) => twin && textOf(part.root) !== textOf(twin.root));
  return [
    ...changed.map((name) =>
      hard('artifact', 'member-changed', `${name} is missing or differs from the source's.`),
    ),
    ...pairs.flatMap(([part, twin]) => (twin ? compare(part, twin, bilingual) : [])),
    ...(language && translated ? checkLanguage(after, language) : []),
  ];
}
