import { runAlone } from '#runtime/launch';

await runAlone('review', async () => (await import('./review.module.js')).review);
