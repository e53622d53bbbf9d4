export type { GlossaryEntry, Languages } from './entries.js';
export { readGlossary, writeGlossary, type GlossaryFormat } from './glossary.js';
export { readTmx, writeTmx, type TranslationPair } from './tmx.js';
export { readXliff, type XliffReading } from './xliff-read.js';
export { writeXliff, type XliffJob } from './xliff-write.js';
