import { partOf, relationshipsPart } from '#formats/docx/template';
import { makeArchive } from '#formats/zip/index';

export const run = (text, properties = '') =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content, properties = '') =>
  `<w:p>${properties && `<w:pPr>${properties}</w:pPr>`}${content}</w:p>`;
export const fieldMark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
export const fieldStart = (code) =>
  `${fieldMark('begin')}<w:r><w:instrText xml:space="preserve"> ${code} </w:instrText></w:r>${fieldMark('separate')}`;
export const field = (code, result) => fieldStart(code) + run(result) + fieldMark('end');
export const bookmark = (id, name, content) =>
  `<w:bookmarkStart w:id="${id}" w:name="${name}"/>${content}<w:bookmarkEnd w:id="${id}"/>`;

export function textBox(id, content) {
  const box = `<w:txbxContent>${content}</w:txbxContent>`;
  return `<w:r><mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
<mc:Choice Requires="wps"><w:drawing><wp:inline><wp:docPr id="${id}" name="Box" descr="Box number ${id}"/>${box}</wp:inline></w:drawing></mc:Choice>
<mc:Fallback><w:pict><v:rect xmlns:v="urn:schemas-microsoft-com:vml" alt="Box number ${id}"><v:textbox>${box}</v:textbox></v:rect></w:pict></mc:Fallback>
</mc:AlternateContent></w:r>`;
}

const ROOTS = { header: 'hdr', footer: 'ftr' };

/** A package with this body, and other parts by the type of their relationships. One with a prolog is taken whole. */
export function docx(body, parts = {}) {
  const others = Object.entries(parts);
  const bytes = makeArchive([
    ['_rels/.rels', relationshipsPart([['officeDocument', 'word/document.xml']])],
    ['word/document.xml', partOf('document', `<w:body>${body}</w:body>`)],
    [
      'word/_rels/document.xml.rels',
      relationshipsPart([
        ['hyperlink', 'https://example.org/'],
        ...others.map(([type]) => [type, `${type}.xml`]),
      ]),
    ],
    ...others.map(([type, content]) => [
      `word/${type}.xml`,
      content.startsWith('<?xml') ? content : partOf(ROOTS[type] ?? type, content),
    ]),
  ]);
  return { name: 'report.docx', bytes };
}
