import { runAlone } from '#runtime/launch';

await runAlone('gateway', async () => (await import('./gateway.module.js')).gateway);
