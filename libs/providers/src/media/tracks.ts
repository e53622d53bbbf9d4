import { BadInput, baseLanguage, parseLanguage } from '#contracts';
import type { Media, Track } from './probe.js';

export interface TrackWish {
  /** The user's choice: a track's number, from 1, or its language. No such track is an error. */
  wish?: string | number;
  /** The language of the source, if known. It is a preference, as many tracks are not labelled. */
  language?: string;
}

const PICTURE_CODECS = ['hdmv_pgs_subtitle', 'dvd_subtitle', 'dvb_subtitle', 'dvb_teletext', 'xsub'];

export function isPictureBased(track: Track): boolean {
  return PICTURE_CODECS.includes(track.codec);
}

function isIn(language: string | undefined, track: Track): boolean {
  return language !== undefined && baseLanguage(track.language ?? '') === baseLanguage(language);
}

function wishedFor(tracks: Track[], wish: string): Track[] {
  if (/^\d+$/.test(wish)) return tracks.filter(({ number }) => number === Number(wish));
  const language = parseLanguage(wish);
  return tracks.filter((track) => isIn(language, track));
}

function choose(tracks: Track[], kind: string, { wish, language }: TrackWish): Track {
  const merits: ((track: Track) => boolean)[] = [
    (track) => isIn(language, track),
    (track) => language !== undefined && track.language === undefined,
    (track) => !isPictureBased(track),
    (track) => !track.isSecondary,
    (track) => track.isDefault,
  ];
  const [best] = merits.reduce(
    (left, merit) => (left.some(merit) ? left.filter(merit) : left),
    wish === undefined ? tracks : wishedFor(tracks, String(wish).trim()),
  );
  if (best) return best;
  const offered = tracks.map((track) => `${track.number} (${track.language ?? 'no language'})`).join(', ');
  throw new BadInput(`The file has no ${kind} track "${wish}"; choose from ${offered}.`);
}

export function chooseAudioTrack({ audio }: Media, wish: TrackWish = {}): Track {
  if (audio.length === 0)
    throw new BadInput('The file has no audio track; give a recording with sound, or its subtitles.');
  return choose(audio, 'audio', wish);
}

export function chooseSubtitleTrack({ subtitles }: Media, wish: TrackWish = {}): Track {
  if (subtitles.length === 0)
    throw new BadInput('The file has no subtitle track; have its audio transcribed instead.');
  const track = choose(subtitles, 'subtitle', wish);
  if (!isPictureBased(track)) return track;
  throw new BadInput(
    `Subtitle track ${track.number} is picture-based (${track.codec}), not text; run it through subtitle OCR, or have the audio transcribed instead.`,
  );
}
