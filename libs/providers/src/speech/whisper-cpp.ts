import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { withScratchFolder } from '../files.js';
import { cutAudio } from '../media/audio.js';
import { ProviderError } from '../provider-error.js';
import { serviceLanguage, whisperPrompt } from './hints.js';
import type { SpeechAdapter } from './port.js';
import { runEngine } from './program.js';
import { reportedLanguage } from './words.js';

const INSTALL = 'install whisper.cpp, or set WHISPER_CPP_PROGRAM to its whisper-cli';

const Segment = z.object({
  text: z.string(),
  offsets: z.object({ from: z.number(), to: z.number() }),
  tokens: z.array(z.object({ text: z.string(), p: z.number() })).default([]),
});

const Reply = z.object({
  result: z.object({ language: z.string() }).optional(),
  transcription: z.array(Segment),
});

function confidenceOf({ tokens }: z.infer<typeof Segment>): number | undefined {
  const spoken = tokens.filter(({ text }) => !text.startsWith('[_') && !/^\p{P}+$/u.test(text));
  return spoken.length > 0 ? spoken.reduce((sum, { p }) => sum + p, 0) / spoken.length : undefined;
}

export const adapter: SpeechAdapter = {
  submit: (connection, audioPath, { language, keyTerms, signal }) =>
    withScratchFolder(async (folder) => {
      const [wav, output] = [join(folder, 'audio.wav'), join(folder, 'reply')];
      await cutAudio(audioPath, undefined, wav, signal);
      const prompt = whisperPrompt(keyTerms);
      const args = [
        ['--model', resolve(connection.model), '--file', wav],
        [
          '--language',
          language ? serviceLanguage(language) : 'auto',
          ...(prompt ? ['--prompt', prompt] : []),
        ],
        // One word a segment, and no "(music)" in place of speech.
        ['--max-len', '1', '--split-on-word', '--suppress-nst'],
        ['--output-json-full', '--output-file', output, '--no-prints'],
      ];
      await runEngine(connection, args.flat(), INSTALL, signal);
      // It exits with 0 after refusing a language or an option.
      if (!existsSync(`${output}.json`))
        throw new ProviderError(
          'rejected',
          `${connection.name} wrote no transcript; check that it is up to date, and knows the language.`,
        );
      return { reply: JSON.parse(await readFile(`${output}.json`, 'utf8')) as unknown };
    }),

  normalise(raw) {
    const { result, transcription } = Reply.parse(raw);
    const words = transcription.map((segment) => ({
      text: segment.text.trim(),
      start: segment.offsets.from,
      end: segment.offsets.to,
      confidence: confidenceOf(segment),
    }));
    return {
      language: reportedLanguage(result?.language),
      words: words.filter(({ text }) => text && !/^\[.*\]$/.test(text)),
    };
  },
};
