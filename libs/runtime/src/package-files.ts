import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file of the installed package, found alike from the bundle and from the source. */
export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('#package.json')), path);
}
