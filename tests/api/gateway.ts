import { Client } from '#client';
import { startSimulator } from '../simulator/simulator.js';
import { sentences, srt } from '../support/film.js';
import { workspace } from '../support/workspace.js';

export const OPERATOR_KEY = 'the-operators-key-for-tests';
export const DOOMED = 'Nobody may ever speak of what happened at the <script>mill</script> that night.';

export const fileOf = (name, text) => ({ name, content: new Blob([text]) });
export const film = (seed = 1) => fileOf('film.en.srt', srt(sentences(12, seed)));
/** Its unit at index 4 is always rejected. */
export const doomedFilm = (seed = 1) => fileOf('film.en.srt', srt(sentences(12, seed).with(4, DOOMED)));

/** The settings of an operator whose engine is a simulator. */
export const engineSettings = ({ url }) => ({
  DRAGOMAN_ENGINE: 'openai',
  DRAGOMAN_BASE_URL: url,
  DRAGOMAN_MODEL: 'simulator',
  DRAGOMAN_PRESET: 'fast',
});

/** A server that needs keys, and its operator. */
export async function startGateway(settings = {}) {
  const simulator = await startSimulator({ apertium: false, always: { fault: 'drop', text: 'mill' } });
  const user = workspace(engineSettings(simulator));
  const { url } = await user.serve([], { DRAGOMAN_ADMIN_KEY: OPERATOR_KEY, ...settings });
  const operator = new Client({ url, key: OPERATOR_KEY });
  return {
    url,
    user,
    simulator,
    operator,
    async clientWith(role, more = {}) {
      const { id, key } = await operator.createKey({ name: role, role, ...more });
      return Object.assign(new Client({ url, key }), {
        keyId: id,
        headers: { authorization: `Bearer ${key}` },
      });
    },
    finished: async (file, request = {}) =>
      operator.watch((await operator.submit(file, { to: 'nl', ...request })).id),
    stop: () => Promise.all([user.remove(), simulator.close()]),
  };
}

export const statusOf = (call) =>
  call.then(
    () => 200,
    ({ status }) => status,
  );
