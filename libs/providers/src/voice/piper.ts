import { BadInput, baseLanguage, knownTag, languageName } from '#contracts';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { VoiceAdapter } from './port.js';
import { speakWithProgram } from './program.js';

const INSTALL = 'install version 1.3 or later ("pip install piper-tts"), or set PIPER_PROGRAM';

/** A voice is a model file with its description beside it. */
async function checkedVoice(path: string, language: string): Promise<string> {
  const description = await readFile(`${path}.json`, 'utf8')
    .then((text) => JSON.parse(text) as { language?: { code?: string } } | null)
    .catch(() => undefined);
  if (!description || !existsSync(path))
    throw new BadInput(`${path} is not a Piper voice; give an .onnx file that has its .onnx.json beside it.`);
  const spoken = knownTag(description.language?.code ?? '');
  const family = (tag: string) => baseLanguage(tag).replace(/^n[bn]$/, 'no');
  if (spoken && family(spoken) !== family(language))
    throw new BadInput(
      `The Piper voice ${path} speaks ${languageName(spoken)}; give one for ${languageName(language)}.`,
    );
  return resolve(path);
}

export const adapter: VoiceAdapter = {
  async voicesFor(_connection, language, { narrator, announcer }) {
    if (!narrator)
      throw new BadInput(
        `Piper needs a voice for ${languageName(language)}; set PIPER_VOICE to its .onnx file.`,
      );
    return {
      narrator: await checkedVoice(narrator, language),
      announcer: await checkedVoice(announcer ?? narrator, language),
    };
  },

  speak(connection, { text, voice }, signal) {
    const args = (input: string, output: string) => [
      '--model',
      voice,
      '--sentence-silence',
      '0.2',
      '--input-file',
      input,
      '--output-file',
      output,
    ];
    return speakWithProgram(connection, text, { args, install: INSTALL }, signal);
  },
};
