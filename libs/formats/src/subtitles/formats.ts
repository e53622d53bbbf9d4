import type { Format } from '../format.js';

export const subtitleFormats: Format[] = [];
