import { makeArchive } from '#formats/zip/index';

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

export function xhtml(body, { doctype = '', head = '' } = {}) {
  return `<?xml version="1.0" encoding="UTF-8"?>${doctype}
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" xml:lang="en">
<head><title>A page</title>${head}</head>
<body>${body}</body>
</html>`;
}

const nav = (entries) =>
  xhtml(
    `<nav epub:type="toc"><ol>${entries.map(([href, label]) => `<li><a href="${href}">${label}</a></li>`).join('')}</ol></nav>`,
  );

const ncx = (entries) => `<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
<head><meta name="dtb:uid" content="a-book"/></head><docTitle><text>The Ferry</text></docTitle>
<navMap>${entries.map(([href, label], i) => `<navPoint id="n${i}" playOrder="${i + 1}"><navLabel><text>${label}</text></navLabel><content src="${href}"/></navPoint>`).join('')}</navMap></ncx>`;

/** `chapters` are whole files by name; `members` are added to the archive as they are. */
export function book({
  chapters,
  version = 3,
  language = 'en',
  contents = undefined,
  css = '',
  spine = '',
  members = {},
}) {
  const hrefs = Object.keys(chapters).map(encodeURI);
  const entries = contents ?? hrefs.map((href, i) => [href, `Part ${i + 1}`]);
  const packageDocument = `<package xmlns="http://www.idpf.org/2007/opf" version="${version}.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">a-book</dc:identifier><dc:title>The Ferry</dc:title><dc:creator>Ann Shore</dc:creator>
<dc:description>A crossing in the rain.</dc:description><dc:language>${language}</dc:language>
${version === 3 ? '<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta>' : ''}</metadata>
<manifest>${hrefs.map((href, i) => `<item id="c${i}" href="${href}" media-type="application/xhtml+xml"/>`).join('')}
${version === 3 ? '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>' : ''}
<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
<item id="css" href="style.css" media-type="text/css"/><item id="art" href="cover.png" media-type="image/png"/></manifest>
<spine toc="ncx"${spine}>${hrefs.map((_, i) => `<itemref idref="c${i}"/>`).join('')}</spine></package>`;
  const files = {
    'package.opf': packageDocument,
    'toc.ncx': ncx(entries),
    'style.css': css,
    'cover.png': PIXEL,
    ...(version === 3 && { 'nav.xhtml': nav(entries) }),
    ...chapters,
  };
  const bytes = makeArchive([
    ['mimetype', 'application/epub+zip'],
    [
      'META-INF/container.xml',
      '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="B/package.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
    ],
    ...Object.entries(files).map(([name, content]) => [`B/${name}`, content]),
    ...Object.entries(members),
  ]);
  return { name: 'ferry.epub', bytes };
}
