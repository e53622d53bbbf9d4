import { knownTag, type Unit } from '#contracts';
import { makeUnit } from '../units.js';
import { sameLanguage } from './language.js';
import { languageOf } from './vocabulary.js';
import { declarerOf, type Slot } from './walk.js';

/** `language` is the document's. */
export function unitOf(
  slot: Slot,
  id: string,
  language: string | undefined,
  section: number | undefined,
): Unit {
  const unit = makeUnit({ id, kind: slot.kind, text: slot.text });
  const shown = 'passage' in slot ? slot.passage.shown : slot.templated?.phrase.shown;
  if (shown) unit.shown = shown;
  if (slot.element.local === 'title') unit.furniture = true;
  if (section !== undefined) unit.section = section;
  const declarer = declarerOf(slot.element);
  const declared = declarer && languageOf(declarer);
  const other = declared && !sameLanguage(declared, language) && knownTag(declared);
  if (other) unit.language = other;
  return unit;
}

export function offsetOf(slot: Slot): number {
  return 'passage' in slot ? slot.passage.start : slot.attribute.start;
}
