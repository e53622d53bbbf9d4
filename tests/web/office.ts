import { Client } from '#client';
import { startSimulator } from '../simulator/simulator.js';
import { srt } from '../support/film.js';
import { workspace } from '../support/workspace.js';
import { launchBrowser } from './browser.js';

/** A server that translates through the simulator, and a browser. */
export async function openOffice(settings = {}) {
  const simulator = await startSimulator({ apertium: false });
  const user = workspace({
    DRAGOMAN_ENGINE: 'openai',
    DRAGOMAN_BASE_URL: simulator.url,
    DRAGOMAN_MODEL: 'simulator',
    DRAGOMAN_PRESET: 'fast',
    DRAGOMAN_PRICE: '1,4',
    ...settings,
  });
  const [{ url }, browser] = await Promise.all([user.serve(), launchBrowser()]);
  const client = new Client({ url });
  return {
    url,
    user,
    client,
    browser,
    simulator,
    /** Runs a job until it stops, on a file's content or on the texts of cues. */
    async translated(name, content, request = {}) {
      const file = { name, content: new Blob([Array.isArray(content) ? srt(content) : content]) };
      return client.watch((await client.submit(file, { to: 'nl', ...request })).id);
    },
    close: () => Promise.all([browser.close(), user.remove(), simulator.close()]),
  };
}
