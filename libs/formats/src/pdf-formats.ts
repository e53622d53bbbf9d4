import type { Format } from './format.js';

export const pdfFormats: Format[] = [];
