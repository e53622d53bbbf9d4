import { baseLanguage, type UnitKind } from '#contracts';

export interface TypographyContext {
  source: string;
  from: string;
  to: string;
  kind?: UnitKind | undefined;
}

/** Mends the slips of spacing that need no judgement. Safe to repeat, and leaves placeholders alone. */
export function mendTypography(target: string, { source, to }: TypographyContext): string {
  if (target === source || baseLanguage(to) === '') return target;
  return / {2}/.test(source) ? target : target.replace(/(?<=\S) {2,}(?=\S)/g, ' ');
}
