import { isMap, isScalar, parseDocument } from 'yaml';
import type { Span } from '../xml/tree.js';
import { type Markdown, type Token } from './syntax.js';

/** A top-level key whose value is text. The span is the value's, quotes included. */
export interface Field extends Span {
  key: string;
  value: string;
}

function yamlFields(yaml: string): Field[] {
  const { contents } = parseDocument(yaml, { uniqueKeys: false });
  return (isMap(contents) ? contents.items : []).flatMap(({ key, value }) => {
    if (!isScalar(key) || !isScalar(value) || typeof value.value !== 'string') return [];
    const [start, end] = value.range;
    const length = yaml.slice(start, end).trimEnd().length;
    return [{ key: String(key.value).toLowerCase(), value: value.value, start, end: start + length }];
  });
}

/** TOML's one-line strings are written like YAML's. Keys below the first table are not at the top level. */
function tomlFields(toml: string): Field[] {
  const [top = ''] = toml.split(/^\[/m, 1);
  return yamlFields(
    top.replace(
      /^(?:(\w+)( *)=(?= *(?:"(?!"")|'(?!'')))(.*)|.+)/gm,
      (line, key?: string, gap?: string, value?: string) =>
        key && (gap || value?.startsWith(' ')) ? `${key}:${gap}${value}` : ' '.repeat(line.length),
    ),
  );
}

export function fieldsOf(language: string, source: string): Field[] {
  return language === 'toml' ? tomlFields(source) : yamlFields(source);
}

export function frontMatterOf({ text }: Markdown, token: Token): Field[] {
  const [from, to] = [token.children[0]?.end ?? 0, token.children.at(-1)?.start ?? 0];
  return fieldsOf(token.type, text.slice(from, to)).map((field) => ({
    ...field,
    start: from + field.start,
    end: from + field.end,
  }));
}

export const TRANSLATED_KEYS = ['title', 'description'];
export const LANGUAGE_KEYS = ['lang', 'language'];

export function valueOf(fields: readonly Field[], keys: readonly string[]): string | undefined {
  return fields.find(({ key }) => keys.includes(key))?.value.trim() || undefined;
}
