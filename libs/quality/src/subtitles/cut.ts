import { type Doubt, escapeText, plainText, type Word } from '#contracts';
import type { TimedCue } from './checks.js';
import { layOutCue } from './layout.js';
import { type Norms, normsOf } from './norms.js';
import type { Joint } from './phrasing.js';
import { speechText, type SpokenAtom } from './speech-text.js';

/** Its text is plain. */
interface SpokenCue extends TimedCue {
  speaker?: string;
  doubts?: Doubt[];
  words: Word[];
}

/** The cost of ending a cue at a joint. The cheapest way to cut the whole transcript wins. */
const CUT_COST: Record<Joint, number> = {
  sentence: 0,
  clause: 2,
  phrase: 4,
  plain: 7,
  bound: 12,
  forbidden: 100,
};
const COST = {
  cue: 2,
  sentenceInside: 3.5,
  emptiness: 3,
  tooShort: 25,
  secondOfPauseInside: 9,
  secondOfPauseAtCut: -8,
};
/** Shorter silences are part of fluent speech, and a cue never spans a longer one. */
const PAUSE = { least: 150, most: 2000 };
/** A gap shorter than this makes the picture flicker, so it is closed. */
const FLICKER = 500;

function pauseBefore(atoms: readonly SpokenAtom[], index: number): number {
  return (atoms[index]?.start ?? Infinity) - (atoms[index - 1]?.end ?? -Infinity);
}

function pauseSeconds(pause: number): number {
  return Math.max(0, pause - PAUSE.least) / 1000;
}

/** The atoms of each cue. */
function bestCuts(atoms: readonly SpokenAtom[], norms: Norms): SpokenAtom[][] {
  // The cheapest cutting of the atoms before each index, and where its last cue starts.
  const totals = new Float64Array(atoms.length + 1).fill(Infinity, 1);
  const starts = new Uint32Array(atoms.length + 1);
  atoms.forEach((first, from) => {
    let cost = (totals[from] ?? 0) + COST.cue;
    let [lines, lineLeft, wordLeft] = [1, first.left, first.left];
    for (let at = from, last = atoms[at]; last; last = atoms[++at]) {
      if (at > from) {
        const pause = pauseBefore(atoms, at);
        if (last.joint !== 'forbidden') wordLeft = last.left;
        if (last.right - lineLeft > norms.lineLength) [lines, lineLeft] = [lines + 1, wordLeft];
        const overflows = lines > norms.lines || last.right - lineLeft > norms.lineLength;
        if (
          overflows ||
          last.speaker !== first.speaker ||
          pause > PAUSE.most ||
          last.end - first.start > norms.longest
        )
          break;
        cost +=
          pauseSeconds(pause) * COST.secondOfPauseInside +
          (last.joint === 'sentence' ? COST.sentenceInside : 0);
      }
      const next = atoms[at + 1];
      const relief = pauseSeconds(Math.min(pauseBefore(atoms, at + 1), 800)) * COST.secondOfPauseAtCut;
      const cut = next ? Math.max(0, CUT_COST[next.joint] + relief) : 0;
      const room = (next?.start ?? Infinity) - norms.gap - first.start;
      const emptiness = (1 - Math.min(1, (last.right - first.left) / (norms.lines * norms.lineLength))) ** 2;
      const total = cost + cut + emptiness * COST.emptiness + (room < norms.shortest ? COST.tooShort : 0);
      if (total < (totals[at + 1] ?? 0)) [totals[at + 1], starts[at + 1]] = [total, from];
    }
  });
  const groups = [];
  for (let to = atoms.length; to > 0; to = starts[to] ?? 0) groups.push(atoms.slice(starts[to], to));
  return groups.reverse();
}

/** Turns the times of speech into those of display: long enough to read, with a gap before the next cue. */
function settleTimes(cues: SpokenCue[], norms: Norms): void {
  cues.forEach((cue, index) => {
    const nextStart = cues[index + 1]?.start ?? Infinity;
    const earliest = (cues[index - 1]?.end ?? -norms.gap) + norms.gap;
    // A cue that the next one would cut short comes up a little before its words.
    cue.start = Math.max(earliest, Math.min(cue.start, nextStart - norms.gap - norms.shortest));
    const needed = Math.max(norms.shortest, Math.ceil((1000 * cue.text.length) / norms.readingSpeed));
    const wanted = Math.max(cue.end, cue.start + needed);
    const end = nextStart - wanted < FLICKER ? nextStart - norms.gap : wanted;
    cue.end = Math.max(cue.start + norms.gap, Math.min(end, cue.start + norms.longest));
  });
}

/** Cuts a transcript at sentences, clauses, pauses and changes of speaker into laid-out cues within the language's norms. */
export function cutCues(words: readonly Word[], language: string): SpokenCue[] {
  const norms = normsOf(language);
  const { text, atoms } = speechText(words, language, norms);
  const cues = bestCuts(atoms, norms).flatMap((group): SpokenCue[] => {
    const [first, last] = [group[0], group.at(-1)];
    if (!first || !last) return [];
    const own = group.flatMap((atom) => atom.words);
    const doubts = own.flatMap(({ doubt }) => doubt ?? []);
    const cue = {
      start: first.start,
      end: last.end,
      text: plainText(layOutCue(escapeText(text.slice(first.from, last.to)), language)),
      ...(first.speaker !== undefined && { speaker: first.speaker }),
      ...(doubts.length > 0 && { doubts }),
      words: own,
    };
    return [cue];
  });
  settleTimes(cues, norms);
  return cues;
}
