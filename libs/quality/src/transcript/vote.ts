import type { Column } from './align.js';
import type { Token } from './tokens.js';

export interface Verdict {
  column: Column;
  /** Absent where the vote is that nothing was said. */
  winner?: Token;
  /** The winner's lead over the runner-up, as a share of all votes. */
  lead: number;
}

type Votes = Map<string, number>;

const NOTHING = '';
/** Engines miss words more often than they make them up, so hearing nothing is a weaker vote than hearing a word. */
const MISSED = 0.65;
/** Between rivals, a word that the engines agree on elsewhere in the recording is the likelier one. */
const FAMILIAR_BONUS = 0.2;
const FAMILIAR_COUNT = 5;
const LONGEST_WHOLE_READING = 8;

export function confidenceOf({ written: { confidence } }: Token): number | undefined {
  return confidence === undefined ? undefined : Math.min(1, Math.max(0, confidence));
}

/** An engine that gives no confidence votes like one that is 80% sure. */
function strength(token: Token): number {
  return 0.35 + 0.8 * (confidenceOf(token) ?? 0.8);
}

function add(votes: Votes, key: string, amount: number): void {
  votes.set(key, (votes.get(key) ?? 0) + amount);
}

function count(votes: Votes): { key: string; lead: number } {
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  const total = [...votes.values()].reduce((sum, amount) => sum + amount, 0);
  return first ? { key: first[0], lead: (first[1] - (second?.[1] ?? 0)) / total } : { key: NOTHING, lead: 1 };
}

function isUnanimous(column: Column): boolean {
  return column.every((token) => token && token.key === column[0]?.key) && !isLoop(column, 0);
}

/** A repetition that no other engine heard. */
function isLoop(column: Column, engine: number): boolean {
  const token = column[engine];
  return token?.looped === true && !column.some((other) => other !== token && other?.key === token.key);
}

/** Whether the engine has, next door, a word of its own that stands for this column too: "healthcare" for "care". */
function coversFrom(neighbour: Column | undefined, column: Column, engine: number): boolean {
  const key = neighbour?.[engine]?.key;
  return key !== undefined && column.some((token, other) => token && neighbour?.[other]?.key !== key);
}

function voteByColumn(dispute: Column[], weights: number[], familiar: Votes): Verdict[] {
  return dispute.map((column, at) => {
    const votes: Votes = new Map();
    column.forEach((token, engine) => {
      if (isLoop(column, engine)) return;
      const covered =
        coversFrom(dispute[at - 1], column, engine) || coversFrom(dispute[at + 1], column, engine);
      add(
        votes,
        token?.key ?? NOTHING,
        (weights[engine] ?? 0) * (token ? strength(token) : covered ? 1 : MISSED),
      );
    });
    for (const key of votes.keys()) {
      const familiarity = key === NOTHING ? 1 : Math.min(1, (familiar.get(key) ?? 0) / FAMILIAR_COUNT);
      add(votes, key, FAMILIAR_BONUS * familiarity * Math.max(...weights));
    }
    const { key, lead } = count(votes);
    return { column, winner: column.find((token) => token?.key === key), lead };
  });
}

/** Takes one engine's words for the whole dispute. */
function voteByReading(dispute: Column[], weights: number[]): Verdict[] {
  const votes: Votes = new Map();
  const readings = weights.map((weight, engine) => {
    const tokens = dispute.flatMap((column) => column[engine] ?? []);
    const reading = tokens.map(({ key }) => key).join('');
    const sum = tokens.reduce((total, token) => total + strength(token), 0);
    add(votes, reading, weight * (sum / tokens.length || MISSED));
    return reading;
  });
  const { key, lead } = count(votes);
  const engine = readings.indexOf(key);
  return dispute.map((column) => ({ column, winner: column[engine], lead }));
}

/** Word by word, "2020" against "dos mil veinte" could come out as "dos 2020". */
function mustNotMix(dispute: Column[]): boolean {
  if (dispute.length > LONGEST_WHOLE_READING) return false;
  const tokens = dispute.flat();
  if (tokens.some((token) => token?.looped)) return false;
  return tokens.some((token) => token && /\d/.test(token.key));
}

/** Decides each column, by the engines' weights and their confidence in each word. */
export function vote(columns: Column[], weights: number[]): Verdict[] {
  const familiar: Votes = new Map();
  const stretches: { agreed: boolean; columns: Column[] }[] = [];
  for (const column of columns) {
    const [agreed, last] = [isUnanimous(column), stretches.at(-1)];
    if (agreed) add(familiar, column[0]?.key ?? NOTHING, 1);
    if (last?.agreed === agreed) last.columns.push(column);
    else stretches.push({ agreed, columns: [column] });
  }
  return stretches.flatMap(({ agreed, columns: stretch }) => {
    if (agreed) return stretch.map((column) => ({ column, winner: column[0], lead: 1 }));
    if (mustNotMix(stretch)) return voteByReading(stretch, weights);
    return voteByColumn(stretch, weights, familiar);
  });
}
