import { execa } from 'execa';
import { startDeepgram } from '../../tests/stand-ins/deepgram.js';
import { workspace } from '../../tests/support/workspace.js';
import { measure, timed } from '../harness.js';
import { heardThroughout } from '../recording.js';
import { inputOf } from './inputs.js';
import { emptyProcess, heading, sizeRow } from './table.js';

const MINUTES = [0.2, 3, 30];
const SENTENCES_A_MINUTE = 15;
const ffmpeg = (...words) => execa('ffmpeg', ['-v', 'error', '-y', ...words]);

/** The floor is ffmpeg decoding the sound. */
async function transcribing(minutes) {
  const deepgram = await startDeepgram({ reply: heardThroughout(minutes * 60) });
  const user = workspace(deepgram.settings);
  const path = user.path('talk.m4a');
  await ffmpeg('-f', 'lavfi', '-i', `anoisesrc=d=${minutes * 60}:r=16000:a=0.3`, path);
  const floor = (await timed(() => ffmpeg('-i', path, '-f', 'null', '-'))).took + (await emptyProcess());
  const { took } = await measure(user, ['transcribe', path]);
  await Promise.all([user.remove(), deepgram.close()]);
  return { took, floor };
}

/** The floor is eSpeak NG speaking the text. */
async function narrating(minutes) {
  const user = workspace();
  const { name, bytes, lines } = await inputOf('txt', minutes * SENTENCES_A_MINUTE);
  const plain = await timed(() =>
    execa('espeak-ng', ['-w', user.path('plain.wav')], { input: lines.join('\n') }),
  );
  const { took } = await measure(user, ['narrate', user.write(name, bytes), '--from', 'en']);
  await user.remove();
  return { took, floor: plain.took + (await emptyProcess()) };
}

export const SPEECH_COMMANDS = { transcribe: transcribing, narrate: narrating };

export async function mediaRows() {
  heading(
    'Speech',
    MINUTES.map((minutes) => `${minutes} minutes`),
  );
  for (const [command, run] of Object.entries(SPEECH_COMMANDS)) {
    const results = [];
    for (const minutes of MINUTES) results.push(await run(minutes));
    sizeRow(`dragoman ${command}`, results);
  }
}
