import type { Codec } from '../format.js';
import { promising } from '../text/text-file.js';
import { readDocx } from './read.js';
import { validateDocx } from './validate.js';

export const docxCodec: Codec = {
  read: promising(readDocx),
  validate: promising(validateDocx),
  toStructure: async (source) => (await import('./to-structure.js')).docxToStructure(source),
  fromStructure: async (structure) => (await import('./from-structure.js')).docxFromStructure(structure),
};
