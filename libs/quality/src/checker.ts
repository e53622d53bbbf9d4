import type { Finding, GatePolicy, Goal, ReplyFault, UnitKind } from '#contracts';
import { adaptLengths, deviation } from './alignment/length-fit.js';
import type { Passage, Settings } from './gates/gate.js';
import { PRESENCE_GATES, TEXT_GATES } from './gates/registry.js';
import { termFinder, type Term } from './glossary/finder.js';
import { cluesIn } from './languages/identify.js';
import { describeLanguage } from './languages/language.js';
import { lengthModel } from './languages/lengths.js';
import { applyPolicy, toleranceOf } from './policy.js';
import { measure } from './text/side.js';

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
  /** Indexed once for each array, so pass the same one for each batch. */
  terms?: readonly Term[] | undefined;
}

export interface Checker {
  /** The findings for each of a run of consecutive units: one unit, a batch or a whole document. Pure. */
  check(passage: readonly Pair[]): Finding[][];
}

const NO_TERMS: readonly Term[] = [];
const finders = new WeakMap<readonly Term[], Settings['termsIn']>();

function settingsOf({ goal = 'translate', policy, terms = NO_TERMS, ...tags }: CheckerOptions): Settings {
  const [from, to] = [describeLanguage(tags.from), describeLanguage(tags.to)];
  const termsIn = finders.get(terms) ?? termFinder(terms);
  finders.set(terms, termsIn);
  // Rewriting is freer than translating.
  const tolerance = toleranceOf(policy) * (goal === 'translate' ? 1 : 1.4);
  return {
    from,
    to,
    goal,
    translating: from.base !== to.base,
    tolerance,
    termsIn,
    lengths: lengthModel(from.tag, to.tag),
  };
}

function compare(pairs: readonly Pair[], settings: Settings): Passage {
  const { from, to, goal, translating, tolerance, termsIn, lengths: expected } = settings;
  const sides = pairs.map((pair) => ({
    pair,
    source: measure(pair.source, from, to),
    target: measure(pair.target, to, from),
  }));
  const translated = sides.filter(({ source, target }) => target.size > 0 && source.plain !== target.plain);
  // Explanations lengthen some units and not others, so their lengths set no norm.
  const lengths =
    goal === 'explain'
      ? expected
      : adaptLengths(
          expected,
          translated.map(({ source, target }) => [source.size, target.size]),
        );
  const units = sides.map(({ pair, source, target }) => ({
    pair,
    source,
    target,
    clues: cluesIn(target.words),
    deviation: deviation(source.size, target.size, lengths),
  }));
  return { from, to, goal, translating, tolerance, termsIn, lengths, units };
}

function check(pairs: readonly Pair[], settings: Settings, policy: GatePolicy | undefined): Finding[][] {
  const passage = compare(pairs, settings);
  const absences = PRESENCE_GATES.map((gate) => gate(passage));
  const faults = TEXT_GATES.map((gate) => gate(passage));
  return passage.units.map(({ pair, source }, index) => {
    const ofUnit = (results: (Finding | undefined)[][]) =>
      results.map((result) => result[index]).filter((found) => found !== undefined);
    const [absence] = ofUnit(absences);
    if (absence) return applyPolicy([absence], policy);
    return source.words.length === 0 && pair.source === pair.target
      ? []
      : applyPolicy(ofUnit(faults), policy);
  });
}

/** The gates for a language pair. Cheap enough to call for each batch. */
export function loadChecker(options: CheckerOptions): Promise<Checker> {
  const settings = settingsOf(options);
  return Promise.resolve({ check: (pairs) => check(pairs, settings, options.policy) });
}
