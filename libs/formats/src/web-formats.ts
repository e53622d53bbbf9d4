import type { Format } from './format.js';
import { holdsMember, isZip } from './zip/index.js';

const HTML_EXTENSIONS = ['html', 'htm', 'xhtml'] as const;
const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->)[^])*-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/i;

export const webFormats: Format[] = [
  {
    id: 'epub',
    family: 'document',
    extensions: ['epub'],
    mediaType: 'application/epub+zip',
    detect: ({ bytes, extension }) =>
      holdsMember(bytes, 'META-INF/container.xml') ||
      (extension === 'epub' && isZip(bytes) && !holdsMember(bytes, '[Content_Types].xml')),
    load: async () => (await import('./epub/codec.js')).epub,
  },
  {
    id: 'html',
    family: 'document',
    extensions: HTML_EXTENSIONS,
    mediaType: 'text/html',
    detect: ({ head, extension }) =>
      HTML_START.test(head) || (!!head && HTML_EXTENSIONS.some((each) => each === extension)),
    load: async () => (await import('./html/codec.js')).html,
  },
];
