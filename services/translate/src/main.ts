import { runAlone } from '#runtime/launch';

await runAlone('translate', async () => (await import('./translate.module.js')).translate);
