import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execa } from 'execa';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSpeechEngine } from '#providers/speech/index';
import { describeWith } from '../../support/programs.js';

const folder = mkdtempSync(join(tmpdir(), 'speech-'));
const audio = join(folder, 'audio.flac');
const { signal } = new AbortController();
afterAll(() => rmSync(folder, { recursive: true }));

describeWith(['ffmpeg', 'espeak-ng', 'pocketsphinx_continuous'], 'local engines', () => {
  beforeAll(async () => {
    const spoken = join(folder, 'spoken.wav');
    await execa('espeak-ng', ['-v', 'en-us', '-s', '140', '-w', spoken, 'one two three']);
    const twice = '[0]adelay=1000,apad=whole_dur=65[a];[a][1]concat=v=0:a=1';
    await execa('ffmpeg', ['-i', spoken, '-i', spoken, '-filter_complex', twice, audio]);
  });

  it('times PocketSphinx’s words across the pieces of a long recording', async () => {
    const client = await openSpeechEngine('pocketsphinx', {});
    const { reply } = await client.submit(audio, { signal });
    const { words } = client.normalise(reply);
    expect(reply.pieces).toHaveLength(2);
    expect(Math.abs(words[0].start - 1000)).toBeLessThan(500);
    expect(words.at(-1).start).toBeGreaterThan(64_500);
    expect(words.at(-1).end).toBeLessThan(67_500);
  });

  it('says what to install', async () => {
    const client = await openSpeechEngine('pocketsphinx', { POCKETSPHINX_PROGRAM: join(folder, 'absent') });
    await expect(client.submit(audio, { signal })).rejects.toMatchObject({
      fault: 'rejected',
      message: expect.stringContaining('apt-get'),
    });
  });

  it('does not try again when whisper.cpp exits with 0 and writes nothing', async () => {
    const settings = { WHISPER_CPP_PROGRAM: 'true', WHISPER_CPP_MODEL: 'model.bin' };
    const client = await openSpeechEngine('whisper-cpp', settings);
    await expect(client.submit(audio, { language: 'zu', signal })).rejects.toMatchObject({
      fault: 'rejected',
      message: expect.stringContaining('knows the language'),
    });
  });

  it('hands whisper.cpp a WAV file, and keeps the JSON that it writes', async () => {
    const program = join(folder, 'whisper-cli.cjs');
    const source = `#!/usr/bin/env node
      const fs = require('node:fs');
      const value = (name) => process.argv[process.argv.indexOf(name) + 1];
      const text = value('--prompt') + fs.readFileSync(value('--file')).readUInt32LE(24);
      const reply = { result: { language: value('--language') }, transcription: [{ text, offsets: { from: 0, to: 9 } }] };
      fs.writeFileSync(value('--output-file') + '.json', JSON.stringify(reply));`;
    writeFileSync(program, source, { mode: 0o755 });
    const client = await openSpeechEngine('whisper-cpp', {
      WHISPER_CPP_PROGRAM: program,
      WHISPER_CPP_MODEL: 'model.bin',
    });
    const { reply } = await client.submit(audio, { language: 'pt-BR', keyTerms: ['Ada'], signal });
    expect(client.normalise(reply)).toMatchObject({ language: 'pt', words: [{ text: 'Ada.16000' }] });
  });
});
