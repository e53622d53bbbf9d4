import type { Format } from './format.js';

export const officeFormats: Format[] = [];
