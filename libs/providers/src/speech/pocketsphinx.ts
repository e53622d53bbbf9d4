import type { Word } from '#contracts';
import { availableParallelism, devNull } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { withScratchFolder } from '../files.js';
import { cutAudio, surveyAudio } from '../media/audio.js';
import type { Span } from '../media/loudness.js';
import { planPieces } from '../media/pieces.js';
import type { Connection } from '../remote/connection.js';
import type { SpeechAdapter } from './port.js';
import { runEngine } from './program.js';
import { fromSeconds, joinPieces } from './words.js';

const INSTALL = 'run "sudo apt-get install pocketsphinx pocketsphinx-en-us", or set a speech service’s key';
/** The same on every machine, so that the transcript does not depend on the number of cores. */
const PIECE_MS = 60_000;
const MOST_AT_ONCE = 8;
const TIMED_WORD = /^([^\s<[(]+)(?:\(\d+\))? ([\d.]+) ([\d.]+) ([\d.]+)\r?$/gm;

const Reply = z.object({ pieces: z.array(z.object({ start: z.number(), output: z.string() })) });

function recognise(
  connection: Connection,
  audioPath: string,
  span: Span,
  signal: AbortSignal,
): Promise<string> {
  return withScratchFolder(async (folder) => {
    const wav = join(folder, 'audio.wav');
    await cutAudio(audioPath, span, wav, signal);
    return runEngine(connection, ['-infile', wav, '-time', 'yes', '-logfn', devNull], INSTALL, signal);
  });
}

function wordsOf(output: string): Word[] {
  return [...output.matchAll(TIMED_WORD)].map(([, text = '', start, end, confidence]) => ({
    text,
    ...fromSeconds(Number(start), Number(end)),
    confidence: Math.min(1, Number(confidence)),
  }));
}

export const adapter: SpeechAdapter = {
  async submit(connection, audioPath, { signal }) {
    const pieces = planPieces(await surveyAudio(audioPath, signal), PIECE_MS).map((span) => ({
      ...span,
      output: '',
    }));
    const waiting = [...pieces];
    const work = async () => {
      for (let piece; (piece = waiting.shift());)
        piece.output = await recognise(connection, audioPath, piece, signal);
    };
    const workers = Array.from({ length: Math.min(MOST_AT_ONCE, availableParallelism()) }, work);
    try {
      await Promise.all(workers);
    } finally {
      waiting.length = 0;
      await Promise.allSettled(workers);
    }
    return { reply: { pieces } };
  },

  normalise: (raw) =>
    joinPieces(
      Reply.parse(raw).pieces.map(({ start, output }) => ({
        start,
        transcript: { language: 'en', words: wordsOf(output) },
      })),
    ),
};
