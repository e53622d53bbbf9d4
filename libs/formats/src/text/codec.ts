import type { Finding } from '#contracts';
import type { Codec, Source } from '../format.js';
import { textFromStructure } from './from-structure.js';
import { readText } from './read.js';
import { asWritten, checkEncoding, checkKept, promising } from './text-file.js';
import { textToStructure } from './to-structure.js';

/** Boilerplate, scene breaks and web addresses. */
function keptIn(source: Source): string[] {
  const { exclusions, units } = readText(source).document;
  return exclusions
    .map(({ text }) => text.replace(/[\u200b\u200d]/g, ''))
    .concat(units.flatMap(({ shown }) => Object.values(shown ?? {})));
}

function validate(written: Source, original: Source): Finding[] {
  return [
    ...checkEncoding(written),
    ...checkKept(
      'kept-text-lost',
      'text that must stay as it is',
      keptIn(original),
      keptIn(asWritten(written)),
    ),
  ];
}

export const textCodec: Codec = {
  read: promising(readText),
  validate: promising(validate),
  toStructure: promising(textToStructure),
  fromStructure: promising(textFromStructure),
};
