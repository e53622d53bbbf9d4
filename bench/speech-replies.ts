// Serves recorded replies to each speech adapter, through its SDK on loopback.   tsx bench/speech-replies.ts DATA
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSpeechEngine } from '#providers/speech/index';
import { startAssemblyAi } from '../tests/stand-ins/assemblyai.js';
import { startDeepgram } from '../tests/stand-ins/deepgram.js';
import { startSpeechmatics } from '../tests/stand-ins/speechmatics.js';
import { startTranscription } from '../tests/stand-ins/transcription.js';

const data = process.argv[2];
if (!data) throw new Error('Usage: tsx bench/speech-replies.ts DATA');
const recorded = (name) => JSON.parse(readFileSync(join(data, 'provider-responses', `${name}.json`), 'utf8'));

const deepgramText = ({ results }) => results.channels[0].alternatives[0].transcript;
const speechmaticsText = ({ results }) =>
  results
    .map(({ type, alternatives }) => (type === 'punctuation' ? '' : ' ') + alternatives[0].content)
    .join('');

/** Each reply, its stand-in, its own running text, its length in seconds and its number of speakers. */
const CASES = [
  ['assemblyai-completed', startAssemblyAi, ({ text }) => text, 26, 1],
  ['deepgram-utterances', startDeepgram, deepgramText, 26, 0],
  ['deepgram-speakers', startDeepgram, deepgramText, 170, 3],
  ['deepgram-nova3-unpunctuated', startDeepgram, deepgramText, 37, 1],
  ['speechmatics-transcript', startSpeechmatics, speechmaticsText, 54, 0],
  ['openai-transcription-verbose', startTranscription, ({ text }) => text, 37, 0],
] as const;

const signal = AbortSignal.timeout(60_000);
for (const [name, start, textOf, seconds, speakers] of CASES) {
  const standIn = Object.assign(await start({ reply: recorded(name) }), {
    doneStatus: recorded('speechmatics-job-done'),
  });
  const client = await openSpeechEngine(standIn.engine, standIn.settings);
  const submitted = await client.submit(join(data, 'speech/en-fleurs-001.ogg'), { signal });
  const { reply } = 'reply' in submitted ? submitted : await client.poll(submitted.jobId, signal);
  await standIn.close();

  const { language, words } = client.normalise(reply);
  const lastEnd = words.findLast(({ end }) => end !== undefined).end;
  assert.equal(words.map(({ text }) => text).join(' '), textOf(recorded(name)).trim());
  assert.equal(new Set(words.flatMap(({ speaker }) => speaker ?? [])).size, speakers);
  assert.ok(lastEnd > 1000 && lastEnd <= seconds * 1000, `${name} ends at ${lastEnd} ms`);
  console.log(
    `${name}\t${words.length} words to ${lastEnd} ms\t${language ?? 'no language'}\t${speakers} speakers`,
  );
}
