/** Matches the name of a monospaced font. */
export const MONOSPACED =
  /mono(?!type|ton)|courier|consol|menlo|monaco|typewriter|NimbusMon|(?:source|fira|cascadia) ?code|^(?:CM|SF|EC)[IS]?TT/i;
