import { afterEach } from '@jest/globals';
import { startSimulator } from '../simulator/simulator.js';
import { sentences, srt } from './film.js';
import { through, workspace } from './workspace.js';

const cleanUps = [];
afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

/** A user with a film, and a simulator to translate it through. Both go when the test ends. */
export async function scene({ cues = 60, preset = 'fast', settings = {}, ...options } = {}) {
  const user = workspace(settings);
  const simulator = await startSimulator({ apertium: false, record: true, ...options });
  cleanUps.push(user.remove, simulator.close);
  const texts = Array.isArray(cues) ? cues : sentences(cues);
  user.write('film.en.srt', srt(texts));
  const engine = through(simulator, preset);
  const command = (...more) => ['translate', 'film.en.srt', '--to', 'nl', ...engine, '--json', ...more];
  return { user, simulator, texts, engine, command, translate: (...more) => user.run(command(...more)) };
}

/** Lets the first calls through, and holds the rest until `open` is called. */
export function holdAfter(simulator, calls) {
  let seen = 0;
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  simulator.options.onCall = () => (++seen > calls ? opened : undefined);
  return { open, held: () => Math.max(0, seen - calls) };
}
