// eslint-disable-next-line no-control-regex -- these are the characters that XML 1.0 forbids
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu;
const REFERENCES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const reference = (character: string) => REFERENCES[character] ?? `&#${character.charCodeAt(0)};`;

export function escapeXml(text: string): string {
  return text.replace(FORBIDDEN, '').replace(/[&<>\r]/g, reference);
}

/** Safe inside either kind of quote. */
export function escapeAttribute(text: string): string {
  return text.replace(FORBIDDEN, '').replace(/[&<>"'\t\n\r]/g, reference);
}
