import { execa } from 'execa';
import { join } from 'node:path';
import { startSimulator } from '../tests/simulator/simulator.js';
import { startDeepgram } from '../tests/stand-ins/deepgram.js';
import { sentences } from '../tests/support/film.js';
import { through, workspace } from '../tests/support/workspace.js';
import { measure, row, seconds } from './harness.js';

const SECONDS = 3 * 3600;
const SECONDS_A_WORD = 0.4;

export function heardThroughout(duration) {
  const words = sentences(5000)
    .flatMap((sentence) => sentence.split(' '))
    .slice(0, duration / SECONDS_A_WORD)
    .map((text, i) => ({
      word: text,
      punctuated_word: text,
      start: i * SECONDS_A_WORD,
      end: (i + 0.9) * SECONDS_A_WORD,
      confidence: 0.95,
    }));
  return {
    metadata: { duration },
    results: { channels: [{ detected_language: 'en', alternatives: [{ words }] }] },
  };
}

/** A three-hour video, made by repeating a short one, through a speech service's stand-in. */
export async function recording(data) {
  const [deepgram, simulator] = await Promise.all([
    startDeepgram({ reply: heardThroughout(SECONDS) }),
    startSimulator({ apertium: false }),
  ]);
  const user = workspace(deepgram.settings);
  const clip = join(data, 'speech/en-friday.mp4');
  await execa('ffmpeg', [
    '-v',
    'error',
    '-stream_loop',
    '-1',
    '-i',
    clip,
    '-t',
    String(SECONDS),
    '-c',
    'copy',
    user.path('long.mp4'),
  ]);
  const { took, megabytes, result } = await measure(user, [
    'translate',
    'long.mp4',
    '--to',
    'nl',
    ...through(simulator),
    '--json',
  ]);
  row(
    'A three-hour video',
    `${Math.round(megabytes)} MB`,
    `${result.json.jobs[0].units.exported} cues in ${seconds(took)}; goal 500 MB a process`,
    megabytes < 500,
  );
  await Promise.all([user.remove(), deepgram.close(), simulator.close()]);
}
