import type { Format, Probe } from '../format.js';
import type { Dialect } from './dialect.js';

interface SubtitleFormat extends Format {
  loadDialect(): Promise<Dialect>;
}

function subtitleFormat(fields: Omit<SubtitleFormat, 'family' | 'load'>): SubtitleFormat {
  const load = async () => (await import('./codec.js')).codecOf(await fields.loadDialect());
  return { ...fields, family: 'subtitles', load };
}

/** Whether one of the first lines matches. A title may come before it, but not another format's timing, or a page's markup. */
function opensWith({ head }: Probe, pattern: RegExp): boolean {
  for (const line of head.match(/\S.*/g)?.slice(0, 5) ?? []) {
    if (pattern.test(line)) return true;
    if (/^(?:```|~~~|<[a-z!?]{2}|\[?\d+:\d\d[:.]\d+[.,\]])/i.test(line)) break;
  }
  return false;
}

const isScript = (probe: Probe) => opensWith(probe, /^\[(?:Script Info|V4\+? Styles|Events)\]\s*$/i);

/** Lyrics may open with any number of tags, but soon have a stamp. */
const isLyrics = (probe: Probe) =>
  opensWith(probe, /^\[(?:\d+:\d\d[\].:]|[a-z]+:)/i) && /^[ \t]*\[\d+:\d\d(?:[.:]\d+)?\]/m.test(probe.head);

function rootName(xml: string): string {
  return /<([\w.:-]+)/.exec(xml.replace(/<!--.*?(?:-->|$)/gs, ''))?.[1] ?? '';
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
  subtitleFormat({
    id: 'ssa',
    extensions: ['ssa'],
    mediaType: 'text/x-ssa',
    detect: (probe) => isScript(probe) && /^\[V4 Styles\]/im.test(probe.head),
    loadDialect: async () => (await import('./ass.js')).ssa,
  }),
  subtitleFormat({
    id: 'ass',
    extensions: ['ass'],
    mediaType: 'text/x-ass',
    detect: isScript,
    loadDialect: async () => (await import('./ass.js')).ass,
  }),
  subtitleFormat({
    id: 'ttml',
    extensions: ['ttml', 'dfxp', 'imsc', 'itt'],
    mediaType: 'application/ttml+xml',
    detect: ({ head }) => /^\s*</.test(head) && /^(?:[\w.-]+:)?tt$/.test(rootName(head)),
    loadDialect: async () => (await import('./ttml.js')).ttml,
  }),
  subtitleFormat({
    id: 'sbv',
    extensions: ['sbv'],
    mediaType: 'text/x-sbv',
    detect: (probe) => opensWith(probe, /^\d+:\d\d:\d\d\.\d+ ?, ?\d+:\d\d:\d\d\.\d+\s*$/),
    loadDialect: async () => (await import('./sbv.js')).sbv,
  }),
  subtitleFormat({
    id: 'lrc',
    extensions: ['lrc'],
    mediaType: 'text/x-lrc',
    detect: isLyrics,
    loadDialect: async () => (await import('./lrc.js')).lrc,
  }),
  subtitleFormat({
    id: 'json',
    extensions: ['json'],
    mediaType: 'application/json',
    detect: ({ head }) => /^\s*\{/.test(head) && /"(?:cues|segments)"\s*:\s*\[/.test(head),
    loadDialect: async () => (await import('./json.js')).json,
  }),
];
