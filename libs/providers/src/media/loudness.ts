export const SAMPLE_RATE = 16_000;

/** In milliseconds. */
export interface Span {
  start: number;
  end: number;
}

export interface Survey {
  durationMs: number;
  /** Where there is too little sound for any speech. */
  silences: Span[];
  /** The quietest moment of every ten seconds: a place to cut, even where music never stops. */
  pauses: number[];
}

const FRAME_MS = 50;
const FRAME_BYTES = (2 * SAMPLE_RATE * FRAME_MS) / 1000;
const SHORTEST_SILENCE_FRAMES = 10;
const PAUSE_FRAMES = 6;
const FRAMES_PER_PAUSE = 200;

const power = (decibels: number) => 10 ** (decibels / 10);
const INAUDIBLE = power(-70);
/** Silence is under this level, and also this far under the recording's loud parts, since some are quiet throughout. */
const QUIET = power(-55);
const UNDER_LOUD = power(-35);

/** Takes 16-bit mono samples as they stream by, and keeps one number for each 50 ms. */
export class LoudnessMeter {
  private readonly frames: number[] = [];
  private rest: Buffer = Buffer.alloc(0);

  add(chunk: Buffer): void {
    const bytes = Buffer.concat([this.rest, chunk]);
    const samples = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let at = 0;
    while (at + FRAME_BYTES <= bytes.length) {
      let sum = 0;
      for (const end = at + FRAME_BYTES; at < end; at += 2) sum += samples.getInt16(at, true) ** 2;
      this.frames.push(sum / (FRAME_BYTES / 2) / 2 ** 30);
    }
    this.rest = bytes.subarray(at);
  }

  get durationMs(): number {
    return Math.round((this.frames.length + this.rest.length / FRAME_BYTES) * FRAME_MS);
  }

  get isSilent(): boolean {
    return this.frames.every((level) => level < INAUDIBLE);
  }

  survey(): Survey {
    return { durationMs: this.durationMs, silences: this.silences(), pauses: this.pauses() };
  }

  private silences(): Span[] {
    const audible = Float64Array.from(this.frames.filter((level) => level >= INAUDIBLE)).sort();
    const threshold = Math.min(QUIET, (audible[Math.floor(audible.length * 0.95)] ?? 1) * UNDER_LOUD);
    const silences: Span[] = [];
    for (let i = 0, from = 0; i <= this.frames.length; i++) {
      if ((this.frames[i] ?? 1) < threshold) continue;
      if (i - from >= SHORTEST_SILENCE_FRAMES) silences.push({ start: from * FRAME_MS, end: i * FRAME_MS });
      from = i + 1;
    }
    return silences;
  }

  private pauses(): number[] {
    const pauses: number[] = [];
    for (let from = 0; from + PAUSE_FRAMES <= this.frames.length; from += FRAMES_PER_PAUSE) {
      const frames = this.frames.slice(from, from + FRAMES_PER_PAUSE + PAUSE_FRAMES - 1);
      const sums = frames
        .slice(PAUSE_FRAMES - 1)
        .map((_, i) => frames.slice(i, i + PAUSE_FRAMES).reduce((a, b) => a + b));
      pauses.push((from + sums.indexOf(Math.min(...sums)) + PAUSE_FRAMES / 2) * FRAME_MS);
    }
    return pauses;
  }
}
