import type { Edit } from '../splice.js';
import type { Change, Span } from './dialect.js';

/** The edits for cues whose body and end time each stand in one place. */
export function spanEdits<Placed extends { body: Span; endTime: Span }>(
  cues: readonly Placed[],
  changes: ReadonlyMap<number, Change>,
  printTime: (time: number) => string,
  finish: (body: string, cue: Placed) => string = (body) => body,
): Edit[] {
  return cues.flatMap((cue, index) => {
    const { body, end } = changes.get(index) ?? {};
    return [
      ...(body === undefined ? [] : [{ ...cue.body, text: finish(body, cue) }]),
      ...(end === undefined ? [] : [{ ...cue.endTime, text: printTime(end) }]),
    ];
  });
}
