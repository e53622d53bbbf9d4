import { BadInput, type Settings } from '#contracts';
import { Host } from '#runtime';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from './problems.js';

const DEFAULTS = { DRAGOMAN_RATE_LIMIT: 1000, DRAGOMAN_MAX_STREAMS: 2000, DRAGOMAN_MAX_UPLOAD_MB: 16_384 };
/** A caller who has been quiet may send this many seconds' requests at once. */
const BURST_SECONDS = 5;

function limitOf(settings: Settings, name: keyof typeof DEFAULTS): number {
  const limit = Number(settings[name] ?? DEFAULTS[name]);
  if (limit > 0) return limit;
  throw new BadInput(`${name} must be a number above 0.`);
}

export const largestUpload = (settings: Settings) =>
  Math.ceil(limitOf(settings, 'DRAGOMAN_MAX_UPLOAD_MB') * 2 ** 20);

export const tooLarge = () =>
  new Refusal(
    413,
    'The upload is larger than this server takes; its operator can raise DRAGOMAN_MAX_UPLOAD_MB.',
  );

/** What one key, or one address with no key, may ask of this gateway. */
@Injectable()
export class Limits {
  readonly largestUpload: number;
  private readonly perSecond: number;
  private readonly mostStreams: number;
  private readonly buckets = new LRUCache<string, { left: number; at: number }>({ max: 10_000 });
  private readonly streams = new Map<string, number>();

  constructor({ settings }: Host) {
    this.largestUpload = largestUpload(settings);
    this.perSecond = limitOf(settings, 'DRAGOMAN_RATE_LIMIT');
    this.mostStreams = limitOf(settings, 'DRAGOMAN_MAX_STREAMS');
  }

  countRequest(who: string): void {
    const now = performance.now() / 1000;
    const { left, at } = this.buckets.get(who) ?? { left: Infinity, at: now };
    const refilled = Math.min(
      Math.max(1, this.perSecond * BURST_SECONDS),
      left + (now - at) * this.perSecond,
    );
    if (refilled < 1) throw new Refusal(429, `Send at most ${this.perSecond} requests a second.`);
    this.buckets.set(who, { left: refilled - 1, at: now });
  }

  /** Returns the function to call when the stream has closed. */
  openStream(who: string): () => void {
    const open = () => this.streams.get(who) ?? 0;
    if (open() >= this.mostStreams) throw new Refusal(429, `Hold at most ${this.mostStreams} streams open.`);
    this.streams.set(who, open() + 1);
    return () => void this.streams.set(who, open() - 1);
  }
}
