import { escapeAttribute, escapeXml } from '../xml/index.js';
import { withCodes } from './inline-codes.js';
import { encodeId } from './xliff-ids.js';
import { DECLARATION } from './xml-file.js';

interface XliffUnit {
  id: string;
  source: string;
  target?: string | undefined;
  approved: boolean;
  /** Of the person's edit that the target is, if it is one. */
  revision?: number | undefined;
  notes?: readonly string[] | undefined;
  /** What each lone placeholder stands for, which a CAT tool shows on its tag. */
  shown?: Record<number, string> | undefined;
}

interface XliffJob {
  name: string;
  from: string;
  to: string;
  units: readonly XliffUnit[];
}

function unitOf({ id, source, target, approved, revision, notes = [], shown = {} }: XliffUnit): string {
  const content = (text: string) =>
    withCodes(text, {
      open: (code) => `<pc id="${code}">`,
      close: () => '</pc>',
      lone: (code) => `<ph id="${code}"${shown[code] ? ` disp="${escapeAttribute(shown[code])}"` : ''}/>`,
    });
  const state = target === undefined ? 'initial' : approved ? 'reviewed' : 'translated';
  return [
    `  <unit id="${encodeId(id)}"${revision ? ` name="revision-${revision}"` : ''}>`,
    notes.length > 0 &&
      `   <notes>${notes.map((note) => `<note>${escapeXml(note)}</note>`).join('')}</notes>`,
    `   <segment state="${state}">`,
    `    <source xml:space="preserve">${content(source)}</source>`,
    target !== undefined && `    <target xml:space="preserve">${content(target)}</target>`,
    '   </segment>',
    '  </unit>\n',
  ]
    .filter(Boolean)
    .join('\n');
}

/** XLIFF 2.0, in UTF-8. */
export function writeXliff({ name, from, to, units }: XliffJob): Uint8Array {
  return Buffer.from(`${DECLARATION}
<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="${escapeAttribute(from)}" trgLang="${escapeAttribute(to)}">
 <file id="f1" original="${escapeAttribute(name)}">
${units.map(unitOf).join('')} </file>
</xliff>
`);
}
