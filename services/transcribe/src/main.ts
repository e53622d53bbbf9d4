import { runAlone } from '#runtime/launch';

await runAlone('transcribe', async () => (await import('./transcribe.module.js')).transcribe);
