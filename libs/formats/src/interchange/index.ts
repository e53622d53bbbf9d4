export { legacyEncodingOf, readGlossary, writeGlossary } from './glossary.js';
export { readTmx, writeTmx } from './tmx.js';
export { readXliff, type XliffReading } from './xliff-read.js';
export { writeXliff } from './xliff-write.js';
