/**
 * A tokenizer-free estimate, for sizing requests and costs. The weights are tokens a character
 * under o200k_base, rounded up: Latin text, CJK, and the scripts in between.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    tokens += code < 0x80 ? 0.25 : code < 0x2e80 ? 0.45 : 0.85;
  }
  return Math.ceil(tokens);
}
