import { BadInput } from '#contracts';
import { decodeHTMLStrict } from 'entities/decode';

const MAX_EXPANSION = 1_000_000;
const DECLARATION = /<!ENTITY\s+([^\s%<]+)\s+(?:"([^"<]*)"|'([^'<]*)')?/g;

function namedInHtml(name: string): string | undefined {
  const decoded = decodeHTMLStrict(`&${name};`);
  return decoded === `&${name};` ? undefined : decoded;
}

/** HTML's named characters, and the entities that a doctype declares as plain text. Nothing is ever fetched. */
export function entityTable(file: string, doctype = ''): Record<string, string> {
  const refusal = () =>
    new BadInput(
      `${file} uses entity expansion (nested, external or very large entities), which is unsafe; save it without its DOCTYPE.`,
    );
  const declared = new Map<string, string>();
  for (const [, name = '', double, single] of doctype.matchAll(DECLARATION)) {
    const value = double ?? single;
    if (value === undefined || /&(?!#|amp;|lt;|gt;|quot;|apos;)/.test(value)) throw refusal();
    if (!namedInHtml(name)) declared.set(name, decodeHTMLStrict(value));
  }
  let expanded = 0;
  const get = (_: unknown, name: string) => {
    const value = declared.get(name);
    if (value && (expanded += value.length) > MAX_EXPANSION) throw refusal();
    return value ?? namedInHtml(name);
  };
  return new Proxy<Record<string, string>>({}, { get });
}
