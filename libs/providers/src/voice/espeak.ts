import { BadInput, baseLanguage, languageName, messageOf } from '#contracts';
import type { Connection } from '../remote/connection.js';
import { runEngine } from '../speech/program.js';
import type { VoiceAdapter } from './port.js';
import { speakWithProgram } from './program.js';

const INSTALL = 'install it ("sudo apt-get install espeak-ng" or "brew install espeak-ng")';
const WORDS_A_MINUTE = '165';
/** A variant of the same voice, higher and easy to tell apart. */
const ANNOUNCER_VARIANT = '+f3';
const LISTING_MS = 60_000;

/** The file of each installed voice by its language tag, and by the tags that it serves best of all. */
async function installedVoices(connection: Connection): Promise<Map<string, string>> {
  const listing = await runEngine(connection, ['--voices'], INSTALL, AbortSignal.timeout(LISTING_MS)).catch(
    (error: unknown) => {
      throw new BadInput(messageOf(error));
    },
  );
  const offers = listing
    .split('\n')
    .slice(1)
    .flatMap((row) => {
      const [, tag = '', , , file = ''] = row.trim().split(/\s+/);
      const others = [...row.matchAll(/\((\S+) (\d+)\)/g)].map(([, other = '', rank]) => ({
        tag: other,
        rank: Number(rank),
        file,
      }));
      return [{ tag, rank: 0, file }, ...others];
    });
  return new Map(
    offers
      .sort((a, b) => a.rank - b.rank)
      .reverse()
      .map(({ tag, file }) => [tag.toLowerCase(), file]),
  );
}

export const adapter: VoiceAdapter = {
  async voicesFor(connection, language, chosen) {
    const installed = await installedVoices(connection);
    // This voice knows only kana, and says "Chinese letter" for each kanji.
    installed.delete('ja');
    const narrator =
      chosen.narrator ?? installed.get(language.toLowerCase()) ?? installed.get(baseLanguage(language));
    if (!narrator)
      throw new BadInput(
        `eSpeak NG has no voice for ${languageName(language)}; choose another --voice-engine, or set ESPEAK_VOICE.`,
      );
    return { narrator, announcer: chosen.announcer ?? narrator.replace(/\+.*|$/, ANNOUNCER_VARIANT) };
  },

  speak(connection, { text, voice }, signal) {
    const args = (input: string, output: string) => [
      '-v',
      voice,
      '-s',
      WORDS_A_MINUTE,
      '-b',
      '1',
      '-f',
      input,
      '-w',
      output,
    ];
    return speakWithProgram(connection, text, { args, install: INSTALL }, signal);
  },
};
