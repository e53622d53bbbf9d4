import type { Codec } from '../format.js';
import { readEpub } from './read.js';
import { validateEpub } from './validate.js';

export const epub = {
  read: (source) => Promise.resolve(source).then(readEpub),
  validate: (written, original, options) =>
    Promise.resolve().then(() => validateEpub(written, original, options)),
  toStructure: async (source) => (await import('./structure.js')).epubStructure(source),
  fromStructure: async (structure) => (await import('./build.js')).buildEpub(structure),
} satisfies Codec;
