import type { Finding, GatePolicy, Goal, ReplyFault, UnitKind } from '#contracts';
import { keepsPlaceholders, plainText } from '#contracts';

/** A unit beside its translation. Both may hold placeholders. */
export interface Pair {
  source: string;
  target: string;
  kind?: UnitKind | undefined;
  /** The language that the file declares for this unit, where it differs from the document's. */
  language?: string | undefined;
  /** Set when the engine's reply held no usable text for the unit. */
  fault?: ReplyFault | undefined;
}

export interface CheckerOptions {
  from: string;
  to: string;
  goal?: Goal | undefined;
  policy?: GatePolicy | undefined;
  terms?: readonly { source: string; target: string; aliases?: string[] | undefined }[] | undefined;
}

export interface Checker {
  /** The findings for each of a run of consecutive units: one unit, a batch or a whole document. Pure. */
  check(passage: readonly Pair[]): Finding[][];
}

/** Loads the data that the two languages need. Cached, so that it can be called for each batch. */
export function loadChecker(options: CheckerOptions): Promise<Checker> {
  const translating = (options.goal ?? 'translate') === 'translate';
  const hard = (gate: Finding['gate'], code: string, message: string): Finding[] => [
    { gate, code, severity: 'hard', message },
  ];
  const checkOne = ({ source, target, fault }: Pair): Finding[] => {
    if (fault) return hard('hygiene', fault, `The reply for this unit was ${fault}.`);
    if (!plainText(target).trim() && plainText(source).trim())
      return hard('meaning', 'empty', 'The translation is empty.');
    if (!keepsPlaceholders(source, target))
      return hard('structure', 'placeholders', 'Each placeholder must return exactly once.');
    if (translating && source === target && (source.match(/ \p{Ll}+/gu) ?? []).length >= 6)
      return hard('language', 'untranslated', 'The text is not translated.');
    return [];
  };
  return Promise.resolve({ check: (passage) => passage.map(checkOne) });
}
