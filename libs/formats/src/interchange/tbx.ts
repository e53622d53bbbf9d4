import type { Source } from '../format.js';
import {
  childElements,
  descendants,
  escapeAttribute,
  escapeXml,
  textOf,
  valueOf,
  type XmlElement,
} from '../xml/index.js';
import { closest, lacksLanguage, type Draft, type GlossaryEntry, type Languages } from './entries.js';
import { DECLARATION, languageOf, rootOf } from './xml-file.js';

/** TBX-Basic has no field for these, so they travel as notes. */
const FIELD_NOTE = /^(kind|gender): (.*)$/s;

const named = (element: XmlElement, ...names: string[]) =>
  descendants(element).filter(({ local }) => names.includes(local));

/** The terms of one language that may be used, the preferred one first. */
function termsOf(section: XmlElement): string[] {
  const terms = named(section, 'tig', 'ntig', 'termSec').map((group) => {
    const status = descendants(group)
      .filter((note) => /status|normativeAuthorization/i.test(valueOf(note, 'type') ?? note.local))
      .map(textOf)
      .join();
    const text = descendants(group, 'term').map(textOf)[0] ?? '';
    return {
      text,
      preferred: /preferred/i.test(status),
      barred: /deprecated|superseded|not ?recommended|obsolete|forbidden/i.test(status),
    };
  });
  return terms
    .filter(({ text, barred }) => text.trim() && !barred)
    .sort((a, b) => Number(b.preferred) - Number(a.preferred))
    .map(({ text }) => text);
}

function remarksOf(concept: XmlElement): Pick<Draft, 'note' | 'kind' | 'gender'> {
  const remarks: Record<string, string> = {};
  for (const element of named(concept, 'descrip', 'definition', 'note')) {
    if (element.local === 'descrip' && valueOf(element, 'type') !== 'definition') continue;
    const [, field = 'note', text = textOf(element)] =
      (element.local === 'note' && FIELD_NOTE.exec(textOf(element))) || [];
    remarks[field] ??= text;
  }
  return remarks;
}

/** TBX of 2008 or 2019. Other terms of the source language become aliases. */
export function readTbx(file: Source, { from }: Languages): Draft[] {
  const root = rootOf(file, 'a TBX', ['martif', 'tbx']);
  const offered = [...new Set(named(root, 'langSet', 'langSec').map(languageOf))];
  const original = closest(from ?? languageOf(root) ?? 'und', offered) ?? (from ? undefined : offered[0]);
  if (from && !original && offered.length > 0 && offered[0]) throw lacksLanguage(file.name, from, offered);

  return named(root, 'termEntry', 'conceptEntry').flatMap((concept, index) => {
    const sections = childElements(concept).filter(({ local }) => local === 'langSet' || local === 'langSec');
    const own = sections.find((section) => languageOf(section) === original);
    const [source, ...aliases] = own ? termsOf(own) : [];
    if (!source) return [];
    const place = `entry ${valueOf(concept, 'id') ?? index + 1}`;
    return sections.flatMap((section) => {
      const [target] = section === own ? [] : termsOf(section);
      return target
        ? [{ place, source, target, aliases, to: languageOf(section), ...remarksOf(concept) }]
        : [];
    });
  });
}

function sectionOf(language: string, terms: readonly string[]): string {
  const printed = terms.map((term, index) => {
    const status = `${index === 0 ? 'preferred' : 'admitted'}Term-admn-sts`;
    return `<termSec><term>${escapeXml(term)}</term><termNote type="administrativeStatus">${status}</termNote></termSec>`;
  });
  return `<langSec xml:lang="${escapeAttribute(language)}">${printed.join('')}</langSec>`;
}

/** TBX-Basic in the form of 2019. */
export function writeTbx(entries: readonly GlossaryEntry[], { from = 'und', to = 'und' }: Languages): string {
  const concepts = entries.map((entry, index) => {
    const lines = [
      entry.note && `<descrip type="definition">${escapeXml(entry.note)}</descrip>`,
      entry.kind && `<note>kind: ${escapeXml(entry.kind)}</note>`,
      entry.gender && `<note>gender: ${escapeXml(entry.gender)}</note>`,
      sectionOf(from, [entry.source, ...(entry.aliases ?? [])]),
      sectionOf(entry.to ?? to, [entry.target]),
    ];
    return `  <conceptEntry id="c${index + 1}">\n   ${lines.filter(Boolean).join('\n   ')}\n  </conceptEntry>\n`;
  });
  return `${DECLARATION}
<tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca" xml:lang="${escapeAttribute(from)}">
 <tbxHeader><fileDesc><sourceDesc><p>Dragoman glossary</p></sourceDesc></fileDesc></tbxHeader>
 <text><body>
${concepts.join('')} </body></text>
</tbx>
`;
}
