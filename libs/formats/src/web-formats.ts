import type { Format } from './format.js';

export const webFormats: Format[] = [];
