import { bookmark, docx, field, fieldMark, fieldStart, paragraph, run, textBox } from '../../docx/files.js';

const tab = '<w:r><w:tab/></w:r>';
const call = (id) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`;
const note = (id, text) => `<w:footnote w:id="${id}">${paragraph(`<w:r><w:footnoteRef/></w:r>${run(text)}`)}</w:footnote>`;

const body = [
  paragraph(
    `${fieldStart('TOC \\o "1-3"')}<w:hyperlink w:anchor="_Toc1">${run('Tides')}${tab}${field('PAGEREF _Toc1', '1')}</w:hyperlink>`,
  ),
  paragraph(fieldMark('end')),
  paragraph(bookmark(1, '_Toc1', run('Tides')), '<w:pStyle w:val="Heading1"/>'),
  paragraph(run('T'), '<w:framePr w:dropCap="drop" w:lines="2"/>'),
  paragraph(run('he sea ri') + '<w:proofErr w:type="spellStart"/>' + run('ses ') + run('twice', '<w:b/>') + call(1) + run(' a day.') + call(2)),
  paragraph(bookmark(2, '_Ref2', run('Table ') + field('SEQ Table', '1')) + run(' lists ') + field('HYPERLINK "https://example.org/"', 'the ports')),
  paragraph(
    `${run('It is ')}<w:del w:id="3"><w:r><w:delText>low</w:delText></w:r></w:del><w:ins w:id="4">${run('high')}</w:ins>` +
      `<w:commentRangeStart w:id="0"/>${run(' at noon')}<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>` +
      `<w:sdt><w:sdtPr><w:dataBinding w:xpath="/port"/></w:sdtPr><w:sdtContent>${run(' in Brest')}</w:sdtContent></w:sdt>`,
  ),
  paragraph(run('See') + textBox(8, paragraph(run('Mind the ') + run('gap', '<w:i/>'))) + run(' and ') + textBox(7, paragraph(run('No bathing'))) + run('here.')),
  `<w:tbl><w:tblPr/><w:tr><w:tc>${paragraph(run('Port'))}</w:tc><w:tc>${paragraph(run('4.5'))}</w:tc></w:tr></w:tbl>`,
  paragraph(run('The end.'), '<w:numPr><w:numId w:val="1"/></w:numPr><w:sectPr/>'),
];

export default docx(body.join(''), {
  footnotes: note(1, ' In most places.') + note(2, ' Roughly.'),
  comments: `<w:comment w:id="0">${paragraph(run('Is it?'))}</w:comment>`,
  footer: paragraph(run('Page ') + field('PAGE', '1')) + paragraph(field('NUMPAGES', '9')),
});
