import { BadInput, hard, isRightToLeft, knownTag, type Exclusion, type Finding, type Unit } from '#contracts';
import { decode } from '../decode.js';
import type { Codec, Reading, Source, WriteOptions } from '../format.js';
import { splice } from '../splice.js';
import { expectOneTextEach, makeDocument, makeUnit } from '../units.js';
import { bodyWith } from './body.js';
import { type CueText, cueTextOf } from './cue-text.js';
import type { Change, Cue, Dialect, Track } from './dialect.js';
import { lineEndOf } from './lines.js';

/** A cue that has text, and its place among all the cues. */
interface Spoken {
  index: number;
  cue: Cue;
  source: CueText;
}

export function readTrack(
  dialect: Dialect,
  source: Source,
): { text: string; encoding?: string; track: Track } {
  const { text, encoding } = dialect.decode?.(source) ?? decode(source);
  const track = dialect.parse(text, source.name);
  if (track.cues.length === 0) {
    throw new BadInput(
      `${source.name} holds no cues; check that it is the right file and was saved in full.`,
    );
  }
  return { text, encoding, track };
}

function spokenCues(track: Track): Spoken[] {
  return track.cues.flatMap((cue, index) => {
    const source = cueTextOf(cue.tokens);
    return source ? [{ index, cue, source }] : [];
  });
}

function unitOf({ index, cue: { start, end, speaker, doubts, language }, source }: Spoken): Unit {
  return makeUnit({
    id: `cue-${index + 1}`,
    kind: 'cue',
    text: source.text,
    start,
    end,
    ...(speaker && { speaker }),
    ...(doubts?.length && { doubts }),
    ...(language && { language }),
  });
}

function readingsOf({ tokens }: Cue): Exclusion[] {
  return tokens.flatMap((token) => {
    const text = token.type === 'text' && token.reading?.trim();
    return text ? { reason: 'ruby reading', text } : [];
  });
}

/** The ends that change, by cue index. */
function newEnds(track: Track, spoken: readonly Spoken[], { ends }: WriteOptions): Map<number, number> {
  const changed = new Map<number, number>();
  for (const [unit, wanted] of ends ?? []) {
    const each = spoken[unit];
    if (!each || wanted === each.cue.end) continue;
    // An empty cue is no unit, so whoever chose the end could not know to stop short of it.
    const next = track.cues[each.index + 1];
    const ceiling = next?.tokens.length === 0 && next.start >= each.cue.end ? next.start : Infinity;
    const allowed = Math.min(Math.round(wanted), ceiling);
    const end = track.nearestEnd?.(each.index, allowed) ?? allowed;
    if (end !== each.cue.end) changed.set(each.index, end);
  }
  return changed;
}

function read(dialect: Dialect, file: Source): Reading {
  const { text, encoding, track } = readTrack(dialect, file);
  const spoken = spokenCues(track);
  const language = knownTag(track.language ?? '');
  const mark = Buffer.from(file.bytes.subarray(0, 3)).toString() === '\ufeff' ? '\ufeff' : '';

  function write(texts: readonly string[], options: WriteOptions): Uint8Array {
    expectOneTextEach(spoken, texts);
    const rightToLeft = options.language !== undefined && isRightToLeft(options.language);
    const ends = newEnds(track, spoken, options);
    const changes = new Map<number, Change>();
    spoken.forEach(({ index, cue, source }, unit) => {
      const layout = { rightToLeft, bilingual: options.bilingual, timedByTags: cue.timedByTags };
      const wanted = texts[unit] ?? source.text;
      const body = wanted === source.text ? undefined : bodyWith(wanted, source, dialect, layout);
      if (body !== undefined || ends.has(index)) changes.set(index, { body, end: ends.get(index) });
    });
    const lineEnd = lineEndOf(text);
    const edits = track
      .edits(changes, options.language)
      .map((edit) => ({ ...edit, text: edit.text.replace(/\r{0,2}\n/g, lineEnd) }));
    const written = mark + splice(text, edits);
    return dialect.encode?.(written) ?? Buffer.from(written);
  }

  return {
    document: makeDocument({
      format: dialect.id,
      encoding,
      units: spoken.map(unitOf),
      exclusions: track.exclusions.concat(track.cues.flatMap(readingsOf)),
      ...(language && { language }),
      ...(track.title && { title: track.title }),
    }),
    write: (texts, options = {}) => Promise.resolve().then(() => write(texts, options)),
    visibleText: () => dialect.visibleText(text),
  };
}

function validate(dialect: Dialect, written: Source, original: Source, options: WriteOptions): Finding[] {
  const before = readTrack(dialect, original).track;
  let after: Track;
  try {
    after = readTrack(dialect, { ...written, encoding: 'utf-8' }).track;
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return [hard('artifact', 'unreadable', error.message)];
  }
  if (after.cues.length !== before.cues.length) {
    return [
      hard(
        'metadata',
        'cue-count-changed',
        `The file has ${after.cues.length} cues, and its source ${before.cues.length}.`,
      ),
    ];
  }
  const ends = newEnds(before, spokenCues(before), options);
  const findings = before.cues.flatMap(({ start, end, settings }, index) => {
    const cue = after.cues[index];
    if (cue?.start !== start || cue.end !== (ends.get(index) ?? end)) {
      return [hard('metadata', 'timing-changed', `The times of cue ${index + 1} have changed.`)];
    }
    return cue.settings === settings
      ? []
      : [hard('metadata', 'settings-changed', `The id or settings of cue ${index + 1} have changed.`)];
  });
  if (after.surroundings !== before.surroundings) {
    findings.push(hard('metadata', 'styles-changed', "The file's header, styles or comments have changed."));
  }
  return findings;
}

export function codecOf(dialect: Dialect): Codec {
  return {
    read: (source) => Promise.resolve().then(() => read(dialect, source)),
    validate: (written, original, options) =>
      Promise.resolve().then(() => validate(dialect, written, original, options)),
  };
}
