import type { Unit } from '#contracts';
import { flatText } from '#planning';
import { mendTypography } from '#quality';
import { layOutCue } from '#quality/subtitles/index';

/** What is mended mechanically in every text that a machine writes: typography, and a cue's lines. */
export function finishText(text: string, { kind, text: source }: Unit, from: string, to: string): string {
  const mended = mendTypography(text, { source, from, to, kind });
  return kind === 'cue' ? layOutCue(mended, to) : mended;
}

/** A person's own line breaks stay. A cue that they gave on one line is wrapped. */
export function finishPersonsText(text: string, { kind }: Unit, to: string): string {
  return kind === 'cue' && !text.includes('\n') ? layOutCue(flatText({ kind, text }), to) : text;
}
