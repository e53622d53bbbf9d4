/** An XLIFF id is an XML name token, so other characters are spelled out: `/` as `_x2f_`. */
export function encodeId(id: string): string {
  return id.replace(/[^\w.:-]|_(?=x[\da-f])/g, (character) => `_x${character.charCodeAt(0).toString(16)}_`);
}

export function decodeId(id: string): string {
  return id.replace(/_x([\da-f]{1,4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
