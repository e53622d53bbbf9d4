import { knownTag, parseLanguage } from '#contracts';

const WORDS = {
  source: 'source src original from origen quelle ausgangstext',
  target:
    'target tgt dst translation translated translations destination traducción traduction übersetzung destino ziel',
  term: 'term terms word name phrase text término terme begriff',
  to: 'to language lang locale',
  note: 'note notes comment comments description definition context remark remarks info nota notas',
  kind: 'kind type category',
  gender: 'gender sex',
  aliases: 'alias aliases variants synonyms aka',
};
export type Role = keyof typeof WORDS | 'other';

/** What a column's heading, or a key in YAML, says that it holds. */
export interface Heading {
  role: Role;
  language?: string | undefined;
}

const ROLES = new Map(
  Object.entries(WORDS).flatMap(([role, words]) =>
    words.split(' ').map((word) => [word, role as Role] as const),
  ),
);
const SELF_NAMED = 'ar ca cs da de el es fi fr he hi hu it ja ko nl no pl pt ro ru sv tr uk vi zh'.split(' ');
let ownNames: Map<string | undefined, string> | undefined;

/** A tag, an English name, or a major language's name for itself. */
export function languageIn(text: string): string | undefined {
  // Most short words are some language's three-letter code, and "id" heads row numbers far more often than Indonesian.
  if (/^(?:[a-z]{3}|id)$/i.test(text) && !/^(?:fil|yue|grc|lao)$/i.test(text)) return undefined;
  ownNames ??= new Map(
    SELF_NAMED.map((tag) => [new Intl.DisplayNames(tag, { type: 'language' }).of(tag)?.toLowerCase(), tag]),
  );
  try {
    return ownNames.get(text.toLowerCase()) ?? parseLanguage(text);
  } catch {
    // "Spanish (es-MX)"
    const [, name, tag = ''] = /^(.{2,40}?) ?[([]([\w-]+)[)\]]$/.exec(text) ?? [];
    const language = name && languageIn(name);
    return language ? (knownTag(tag)?.startsWith(language) ? knownTag(tag) : language) : undefined;
  }
}

export function headingOf(cell: string): Heading {
  const text = cell.normalize().trim();
  if (text.length > 60) return { role: 'other' };
  const roles = new Set<Role>();
  const rest = text.replace(/([a-z])([A-Z][a-z])/g, '$1 $2').replace(/\p{L}+/gu, (word) => {
    const role = ROLES.get(word.toLowerCase());
    return role ? (roles.add(role), '') : word;
  });
  const remainder = rest
    .replace(/^[^\p{L}]+/u, '')
    .replace(/^([^([]*?)[^\p{L}\d]*$/u, '$1')
    .trim();
  const language = remainder ? languageIn(remainder) : undefined;
  if (remainder && !language) return { role: 'other' };
  const role = (['note', 'kind', 'gender', 'aliases', 'to', 'source', 'target', 'term'] as const).find(
    (each) => roles.has(each),
  );
  if (role === 'to' && roles.has('source')) return { role: 'other' };
  return { role: role ?? (language ? 'term' : 'other'), language };
}
