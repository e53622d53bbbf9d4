// Becomes dist/index.d.ts. Starting from index.ts, the compiler would read every service at each build.
import type { Translate } from './surface.js';

export * from './surface.js';

/**
 * Translates a file, given by its path or in memory, with no server to run. It resolves when the job stops:
 * unless `status` is `published`, see `halt` and `targets`. The same call again resumes, and buys nothing twice.
 */
export declare const translate: Translate;
