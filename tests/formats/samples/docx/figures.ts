import { chart, diagram, drawn, richText } from '../../docx/figures.js';
import { docx, paragraph, run } from '../../docx/files.js';

export default {
  ...docx(paragraph(run('The figures follow.')), {
    chart: chart({ title: drawn('Height of the ') + drawn('spring', 'b="1"') + '<a:br/>' + drawn('tide') }),
    ...diagram([richText(drawn('Plan')), richText(drawn('Set ') + drawn('sail', 'i="1"')), richText(drawn('Plan'))], 'rId4'),
  }),
  name: 'figures.docx',
};
