import type { Format, Probe } from '../format.js';
import type { Dialect } from './dialect.js';

export interface SubtitleFormat extends Format {
  loadDialect(): Promise<Dialect>;
}

function subtitleFormat(fields: Omit<SubtitleFormat, 'family' | 'load'>): SubtitleFormat {
  const load = async () => (await import('./codec.js')).codecOf(await fields.loadDialect());
  return { ...fields, family: 'subtitles', load };
}

/** Whether one of the first lines matches. A title may come before it, but not the markup of a page that quotes subtitles. */
function opensWith({ head }: Probe, pattern: RegExp): boolean {
  for (const line of head.match(/\S.*/g)?.slice(0, 5) ?? []) {
    if (pattern.test(line)) return true;
    if (/^(?:```|~~~|<[a-z!?]{2})/i.test(line)) break;
  }
  return false;
}

export const subtitleFormats: SubtitleFormat[] = [
  subtitleFormat({
    id: 'vtt',
    extensions: ['vtt', 'webvtt'],
    mediaType: 'text/vtt',
    detect: (probe) =>
      opensWith(probe, /^WEBVTT(?:\s|$)/) ||
      (probe.extension === 'vtt' && opensWith(probe, /^[\d:]+\.\d+\s*-->/)),
    loadDialect: async () => (await import('./vtt.js')).vtt,
  }),
  subtitleFormat({
    id: 'srt',
    extensions: ['srt'],
    mediaType: 'application/x-subrip',
    detect: (probe) => opensWith(probe, /^\d+:\d+[:,.][\d:,.]+\s*-{1,3}>\s*\d+:\d/),
    loadDialect: async () => (await import('./srt.js')).srt,
  }),
];
