import type { Format } from './format.js';
import { holdsMember, isZip } from './zip/index.js';

/** Readers allow a little junk, such as a mail header, before the signature. */
const SIGNATURE = /(?:^|[\r\n\xbf])%PDF-\d/;
const HTML_EXTENSIONS = ['html', 'htm', 'xhtml'] as const;
const HTML_START =
  /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->)[^])*-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/i;
const MARKDOWN_EXTENSIONS = ['md', 'markdown', 'mdown', 'mkd'] as const;

export const documentFormats: Format[] = [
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
  {
    id: 'docx',
    family: 'document',
    extensions: ['docx'],
    mediaType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    // A binary file with Word's name is taken too, so that the reader can say what is wrong with it.
    detect: ({ bytes, extension, head }) =>
      ['word/document.xml', 'word/document2.xml'].some((name) => holdsMember(bytes, name)) ||
      (!head && ['docx', 'doc'].includes(extension)),
    load: async () => (await import('./docx/codec.js')).docxCodec,
  },
  {
    id: 'md',
    family: 'document',
    extensions: MARKDOWN_EXTENSIONS,
    mediaType: 'text/markdown',
    detect: ({ head, extension }) => !!head && MARKDOWN_EXTENSIONS.some((each) => each === extension),
    load: async () => (await import('./markdown/codec.js')).markdownCodec,
  },
  {
    id: 'txt',
    family: 'document',
    extensions: ['txt', 'text'],
    mediaType: 'text/plain',
    detect: ({ head, extension }) => !!head && ['txt', 'text', ''].includes(extension),
    load: async () => (await import('./text/codec.js')).textCodec,
  },
];
