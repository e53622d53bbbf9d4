import { childElements, type XmlElement } from '../xml/index.js';

/** Word refuses properties that are not in the schema's order. */
const ORDER = {
  rPr: `rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid
    vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em
    lang`.split(/\s+/),
  pPr: `pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
    snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr`.split(/\s+/),
  tblPr: ['tblStyle', 'tblpPr', 'tblOverlap', 'bidiVisual'],
};

/** New markup by the property's name. An empty string removes the property, and undefined leaves it. */
export type Changes = Record<string, string | undefined>;

/** The content of a properties element, changed. `text` is that of the part that holds it. */
export function changeProperties(
  name: keyof typeof ORDER,
  changes: Changes,
  present?: { text: string; element: XmlElement | undefined },
): string {
  const properties = (present?.element ? childElements(present.element) : [])
    .filter(({ local }) => changes[local] === undefined)
    .map(({ local, start, end }) => [local, present?.text.slice(start, end)] as const);
  const rankOf = (local: string) => ORDER[name].indexOf(local) + 1 || ORDER[name].length + 1;
  return [...properties, ...Object.entries(changes)]
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
    .map(([, markup]) => markup ?? '')
    .join('');
}
