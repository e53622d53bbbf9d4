import { BadInput } from '#contracts';
import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  stringify,
  type Node,
  type YAMLMap,
} from 'yaml';
import { closest, type Draft, type GlossaryEntry, type Languages } from './entries.js';
import { splitAliases } from './grid.js';
import { headingOf, languageIn, type Heading, type Role } from './headings.js';

const WRAPPERS = /^(?:glossary|terms|entries|characters|names)$/i;

/** `whale: ballena`, `whale: {es: ballena, note: …}`, or a list of `{source, target, …}`. */
export function readYaml(name: string, text: string, { from }: Languages): Draft[] {
  const lineCounter = new LineCounter();
  // In the failsafe schema "no" and "007" stay as they are written.
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n').replaceAll('\u00a0', ' '), {
    schema: 'failsafe',
    uniqueKeys: false,
    lineCounter,
  });
  const placeOf = (node: unknown) =>
    `line ${lineCounter.linePos((node as Node | null)?.range?.[0] ?? 0).line}`;
  const refusal = (node: unknown, fault: string) => new BadInput(`In ${name}, ${placeOf(node)}, ${fault}.`);
  const [error] = document.errors;
  if (error)
    throw refusal(
      { range: error.pos },
      `the YAML is malformed (${error.message.split(' at line')[0]}); correct it`,
    );

  const headings = new Map<string, Heading>();
  function headingFor(key: string): Heading {
    const heading = headings.get(key) ?? headingOf(key);
    headings.set(key, heading);
    return heading;
  }

  function scalar(node: unknown): string {
    const value = isAlias(node) ? node.resolve(document) : node;
    if (isScalar(value)) return (value.value as string | null) ?? '';
    if (!value) return '';
    throw refusal(node, 'there is a list or a map where one text belongs; give one text');
  }

  function record(map: YAMLMap, term?: string): Draft[] {
    const fields = map.items.map(({ key, value }) => ({ ...headingFor(scalar(key)), value }));
    const field = (role: Role) => fields.find((each) => each.role === role)?.value;
    const terms = fields.filter(({ role }) => ['source', 'target', 'term'].includes(role));
    const wanted =
      from &&
      closest(
        from,
        terms.map(({ language }) => language),
      );
    const source =
      term !== undefined
        ? undefined
        : (terms.find(({ role }) => role === 'source') ??
          terms.find(({ language }) => wanted && language === wanted) ??
          terms.find(({ role }) => role === 'term'));
    const [named, aliases] = [scalar(field('to')), field('aliases')];
    if (named && !languageIn(named))
      throw refusal(map, `"${named}" is not a language; give a tag such as es or pt-BR`);
    const draft = {
      place: placeOf(map),
      source: term ?? scalar(source?.value),
      to: named ? languageIn(named) : undefined,
      note: scalar(field('note')),
      kind: scalar(field('kind')),
      gender: scalar(field('gender')),
      aliases: isSeq(aliases) ? aliases.items.map(scalar) : splitAliases(scalar(aliases)),
    };
    const drafts = terms
      .filter((each) => each !== source)
      .flatMap(({ value, language }) =>
        isMap(value)
          ? value.items.map((pair) => ({ ...draft, to: languageKey(pair.key), target: scalar(pair.value) }))
          : [{ ...draft, to: language ?? draft.to, target: scalar(value) }],
      );
    return drafts.length > 0 ? drafts : [{ ...draft, target: '' }];
  }

  function languageKey(key: unknown): string {
    const language = languageIn(scalar(key));
    if (language) return language;
    throw refusal(key, `"${scalar(key)}" is not a language; give a tag such as es or pt-BR`);
  }

  function item(node: unknown): Draft[] {
    if (isMap(node)) return node.items.length > 1 ? record(node) : collection(node);
    if (!isSeq(node) || node.items.length !== 2)
      throw refusal(node, 'this is not an entry; write it as "term: translation"');
    return [{ place: placeOf(node), source: scalar(node.items[0]), target: scalar(node.items[1]) }];
  }

  function collection(node: unknown): Draft[] {
    if (isSeq(node)) return node.items.flatMap(item);
    if (!isMap(node)) return [];
    const wrapped = node.items.filter(
      ({ key, value }) => WRAPPERS.test(scalar(key)) && (isMap(value) || isSeq(value)),
    );
    if (wrapped.length > 0) return wrapped.flatMap(({ value }) => collection(value));
    return node.items.flatMap(({ key, value }) => {
      const term = scalar(key);
      if (!isMap(value)) return [{ place: placeOf(key), source: term, target: scalar(value) }];
      const isSection =
        headingFor(term).language &&
        value.items.every((pair) => headingFor(scalar(pair.key)).role === 'other');
      return isSection
        ? collection(value).map((draft) => ({ ...draft, to: headingFor(term).language }))
        : record(value, term);
    });
  }

  return collection(document.contents);
}

export function writeYaml(entries: readonly GlossaryEntry[]): string {
  return stringify(
    entries.map(({ source, target, to, note, kind, gender, aliases }) => ({
      source,
      target,
      to,
      note,
      kind,
      gender,
      aliases,
    })),
    { lineWidth: 0, aliasDuplicateObjects: false },
  );
}
