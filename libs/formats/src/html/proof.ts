import { hard, knownTag, type Finding } from '#contracts';
import type { WriteOptions } from '../format.js';
import { childElements, descendants, valueOf, type XmlElement } from '../xml/index.js';
import { directionOf } from './language.js';
import type { Page } from './parse.js';
import { isPartial } from './templates.js';
import { anchorsOf, isBlank, labelOf, languageOf } from './vocabulary.js';

interface Wiring {
  anchors: Set<string>;
  repeated: Set<string>;
  addresses: Set<string>;
}

function wiringOf(root: XmlElement): Wiring {
  const wiring: Wiring = { anchors: new Set(), repeated: new Set(), addresses: new Set() };
  for (const element of [root, ...descendants(root)]) {
    for (const anchor of new Set(anchorsOf(element).map(({ value }) => value)))
      (wiring.anchors.has(anchor) ? wiring.repeated : wiring.anchors).add(anchor);
    for (const { local, value } of element.attributes)
      if (local === 'href' || local === 'src') wiring.addresses.add(value);
  }
  return wiring;
}

/** With the same addresses and every anchor still in place, each link that worked in the source works. */
function wiringFaults(name: string, written: Wiring, original: Wiring): Finding[] {
  const checks = [
    ['anchor-lost', 'has lost the anchor', original.anchors, written.anchors],
    ['id-repeated', 'repeats the id', written.repeated, original.repeated],
    ['link-lost', 'has lost its link to', original.addresses, written.addresses],
    ['link-added', 'has gained a link to', written.addresses, original.addresses],
  ] as const;
  return checks.flatMap(([code, what, these, those]) => {
    const example = [...these].find((each) => !those.has(each));
    return example === undefined ? [] : hard('artifact', code, `${name} ${what} "${example.slice(0, 100)}".`);
  });
}

function languageFaults(name: string, root: XmlElement, language: string): Finding[] {
  if (root.local !== 'html' && root.local !== 'ncx') return [];
  const findings: Finding[] = [];
  if (knownTag(languageOf(root) ?? '') !== knownTag(language))
    findings.push(hard('metadata', 'language-tag', `${name} does not declare its language as ${language}.`));
  const declared =
    childElements(root, 'body').map((body) => valueOf(body, 'dir'))[0] ?? valueOf(root, 'dir') ?? 'ltr';
  if (root.local === 'html' && declared !== 'auto' && declared !== directionOf(language))
    findings.push(hard('metadata', 'direction', `${name} does not run in the direction of ${language}.`));
  return findings;
}

export function titleOf(root: XmlElement): string | undefined {
  const [title] =
    root.local === 'html'
      ? childElements(root, 'head').flatMap((head) => childElements(head, 'title'))
      : descendants(root, 'title');
  const label = title ? labelOf(title) : '';
  return isBlank(label) ? undefined : label;
}

/** What is wrong with a written page and was not wrong with its source. */
export function provePage(name: string, written: Page, original: Page, options: WriteOptions): Finding[] {
  if (original.wellFormed && !written.wellFormed)
    return [hard('artifact', 'not-well-formed', `${name} is no longer well-formed XML.`)];
  const findings = wiringFaults(name, wiringOf(written.root), wiringOf(original.root));
  if (titleOf(original.root) && !titleOf(written.root))
    findings.push(hard('metadata', 'title-missing', `${name} has lost its title.`));
  const { language, bilingual } = options;
  return language && !bilingual && !isPartial(original)
    ? findings.concat(languageFaults(name, written.root, language))
    : findings;
}
