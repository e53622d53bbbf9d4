export const EPUB_TYPE = 'application/epub+zip';
export const XHTML_TYPE = 'application/xhtml+xml';
export const NCX_TYPE = 'application/x-dtbncx+xml';
export const SVG_TYPE = 'image/svg+xml';
