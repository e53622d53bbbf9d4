/** Each run of white space as one space, at the ends too. */
export function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, ' ');
}

/** Units' checksums and stored keys depend on exactly this result. */
export function oneLine(text: string): string {
  return collapseSpaces(text).trim();
}
