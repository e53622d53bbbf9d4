import { runAlone } from '#runtime/launch';

await runAlone('publish', async () => (await import('./publish.module.js')).publish);
