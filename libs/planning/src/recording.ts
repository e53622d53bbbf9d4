import type { Estimate, JobRequest, JobSettings, Unit } from '#contracts';
import { looksLikeMedia } from '#providers/media/signature';
import { open } from 'node:fs/promises';
import { estimate } from './estimate.js';

export async function isRecording(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(512)).finally(() => file.close());
  return looksLikeMedia(buffer.subarray(0, bytesRead));
}

/** The extension of a recording's subtitles where no format is asked for. */
export async function subtitleExtension(path: string, { subtitleTrack, from }: JobRequest): Promise<string> {
  if (subtitleTrack === undefined) return 'srt';
  const { chooseSubtitleTrack, probeMedia, trackExtension } = await import('#providers/media/index');
  const wish = subtitleTrack === 'auto' ? undefined : subtitleTrack;
  // A server's client may have no ffmpeg, and the job says what is wrong with a file.
  return probeMedia(path)
    .then((media) => trackExtension(chooseSubtitleTrack(media, { wish, language: from })))
    .catch(() => 'srt');
}

/** Usual speech: 150 words a minute, in cues of ten words. */
const USUAL_CUE = { ms: 4000, text: 'word '.repeat(11) };

/** From a recording's length alone. */
export async function estimateRecording(durationMs: number, settings: JobSettings): Promise<Estimate> {
  const { findSpeechEngine } = await import('#providers/speech/index');
  const units: Unit[] = Array.from({ length: Math.ceil(durationMs / USUAL_CUE.ms) }, () => ({
    id: '',
    checksum: '',
    kind: 'cue',
    text: USUAL_CUE.text,
  }));
  const text = estimate({ units }, settings);
  const speech = (settings.speechEngines ?? []).reduce(
    (sum, id) => sum + (findSpeechEngine(id).price.usdPerMinute * durationMs) / 60_000,
    0,
  );
  return {
    ...text,
    usd: text.usd === null ? null : text.usd + speech,
    seconds: text.seconds + Math.ceil(durationMs / 20_000),
  };
}
