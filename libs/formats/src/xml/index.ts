export { setAttribute } from './edits.js';
export { decodeXml, encodeXml } from './encoding.js';
export { escapeAttribute, escapeXml } from './escape.js';
export { MalformedXml, MAX_DEPTH, parseXml, refuseDenseMarkup, tooDeep } from './parse.js';
export * from './tree.js';
