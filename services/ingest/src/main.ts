import { runAlone } from '#runtime/launch';

await runAlone('ingest', async () => (await import('./ingest.module.js')).ingest);
