import type { Format } from './format.js';
import { holdsMember } from './zip/index.js';

const MARKDOWN_EXTENSIONS = ['md', 'markdown', 'mdown', 'mkd'] as const;

export const officeFormats: Format[] = [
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
