import type { Format } from './format.js';

/** Readers allow a little junk, such as a mail header, before the signature. */
const SIGNATURE = /(?:^|[\r\n\xbf])%PDF-\d/;

export const pdfFormats: Format[] = [
  {
    id: 'pdf',
    family: 'document',
    extensions: ['pdf'],
    mediaType: 'application/pdf',
    detect({ bytes, extension }) {
      const at = Buffer.from(bytes.subarray(0, 1024)).toString('latin1').search(SIGNATURE);
      return at === 0 || (at > 0 && extension === 'pdf');
    },
    load: async () => (await import('./pdf/codec.js')).pdf,
  },
];
