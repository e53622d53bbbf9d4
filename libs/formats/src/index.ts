export { decode } from './decode.js';
export type * from './format.js';
export { detectFormat, formatByExtension, formats, readSource } from './registry.js';
export { checksumOf } from './units.js';
export { absentTexts, seenText } from './proof.js';
export { checkConvertible, convert, readTextFirst } from './convert.js';
export { mendDocument } from './mend/index.js';
export { readSections } from './select.js';
