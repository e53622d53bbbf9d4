import { lines, makePdf, text } from '../../pdf/make-pdf.js';

export default makePdf([
  [
    text(60, 90, 'The Harbour', { size: 20, font: 'bold' }),
    lines(60, 130, ['The boats came in before the storm, and the fish-', 'ermen hauled them high up the beach.']),
    text(60, 170, 'Nobody slept that'),
    text(150, 170, 'long', { font: 'italic' }),
    text(175, 170, 'night.'),
    lines(60, 200, ['• Mend the nets', '• Count the oars']),
    text(295, 760, '1'),
  ],
]);
