const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const A = `xmlns:a="${DRAWING}/main"`;
const DSP = 'xmlns:dsp="http://schemas.microsoft.com/office/drawing/2008/diagram"';
const PROLOG = '<?xml version="1.0" encoding="UTF-8"?>';

export const drawn = (text, attributes = '') =>
  `<a:r><a:rPr lang="en-GB" ${attributes}/><a:t>${text}</a:t></a:r>`;
export const richText = (content) => `<a:bodyPr/><a:p>${content}<a:endParaRPr/></a:p>`;

const titled = (content) =>
  `<c:title><c:tx><c:rich>${richText(content)}</c:rich></c:tx><c:overlay val="0"/></c:title>`;
const cells = (kind, range, ...values) =>
  `<c:${kind}Ref><c:f>Sheet1!${range}</c:f><c:${kind}Cache><c:ptCount val="${values.length}"/>` +
  values.map((value, index) => `<c:pt idx="${index}"><c:v>${value}</c:v></c:pt>`).join('') +
  `</c:${kind}Cache></c:${kind}Ref>`;

/** A bar chart whose series has a name of its own, and whose categories come from cells. */
export function chart({ title = drawn('Tides'), workbook = true } = {}) {
  return `${PROLOG}<c:chartSpace xmlns:c="${DRAWING}/chart" ${A}><c:chart>${titled(title)}<c:plotArea>
<c:barChart><c:barDir val="col"/><c:ser><c:idx val="0"/><c:order val="0"/><c:tx><c:v>High water</c:v></c:tx>
<c:cat>${cells('str', 'A2:A3', 'Summer', 'Winter')}</c:cat><c:val>${cells('num', 'B2:B3', 4, 7)}</c:val></c:ser>
<c:axId val="1"/><c:axId val="2"/></c:barChart>
<c:catAx><c:axId val="1"/><c:delete val="0"/><c:axPos val="b"/>${titled('<a:r><a:t>Season</a:t></a:r>')}<c:crossAx val="2"/></c:catAx>
<c:valAx><c:axId val="2"/><c:delete val="0"/><c:axPos val="l"/><c:numFmt formatCode='0" feet"' sourceLinked="0"/><c:crossAx val="1"/></c:valAx>
</c:plotArea><c:legend/></c:chart>${workbook ? '<c:externalData/>' : ''}</c:chartSpace>`;
}

/** The newer kind of chart, such as a waterfall, which holds its title twice. */
export function newChart(title) {
  return `${PROLOG}<cx:chartSpace xmlns:cx="http://schemas.microsoft.com/office/drawing/2014/chartex" ${A}>
<cx:chartData><cx:externalData/><cx:data><cx:strDim><cx:f>A2</cx:f><cx:lvl><cx:pt idx="0">Rent</cx:pt></cx:lvl></cx:strDim>
<cx:numDim><cx:f>B2</cx:f><cx:lvl><cx:pt idx="0">7</cx:pt></cx:lvl></cx:numDim></cx:data></cx:chartData>
<cx:chart><cx:title><cx:tx><cx:txData><cx:v>${title}</cx:v></cx:txData></cx:tx><cx:txPr>${richText(drawn(title))}</cx:txPr></cx:title></cx:chart></cx:chartSpace>`;
}

/** SmartArt with a box for each text. Its drawing, which has the relationship `id`, lists the boxes backwards. */
export function diagram(texts, id, shown = texts) {
  const points = texts.map((text, at) => `<dgm:pt modelId="${at}"><dgm:t>${text}</dgm:t></dgm:pt>`);
  const links = texts.map(
    (_, at) =>
      `<dgm:cxn modelId="2${at}" type="presOf" srcId="${at}" destId="1${at}" srcOrd="0" destOrd="0"/>`,
  );
  const shapes = shown.map(
    (
      text,
      at,
    ) => `<dsp:sp modelId="1${at}"><dsp:spPr><a:xfrm><a:off x="${at * 1700000}" y="0"/><a:ext cx="1600000" cy="900000"/></a:xfrm>
<a:prstGeom prst="rect"/><a:solidFill><a:srgbClr val="CCDDFF"/></a:solidFill></dsp:spPr><dsp:txBody>${text}</dsp:txBody></dsp:sp>`,
  );
  return {
    diagramData: `${PROLOG}<dgm:dataModel xmlns:dgm="${DRAWING}/diagram" ${A}><dgm:ptLst>${points.join('')}</dgm:ptLst>
<dgm:cxnLst>${links.join('')}</dgm:cxnLst><dgm:extLst><a:ext><dsp:dataModelExt ${DSP} relId="${id}"/></a:ext></dgm:extLst></dgm:dataModel>`,
    diagramDrawing: `${PROLOG}<dsp:drawing ${DSP} ${A}><dsp:spTree>${shapes.reverse().join('')}</dsp:spTree></dsp:drawing>`,
  };
}
