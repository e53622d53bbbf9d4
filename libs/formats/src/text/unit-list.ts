import { oneLine, plainText, type Document, type Exclusion, type Unit, type UnitKind } from '#contracts';
import { expectOneTextEach, makeUnit } from '../units.js';

/** Gathers a document's units, chapters and exclusions as a reader meets them. */
export class UnitList {
  readonly units: Unit[] = [];
  private readonly exclusions: Exclusion[] = [];
  private readonly levels = new Map<number, number>();
  private bodyEnd = Infinity;

  /** Returns the unit's index. */
  add(kind: UnitKind, { text, shown }: Pick<Unit, 'text' | 'shown'>, headingLevel?: number): number {
    const index = this.units.length;
    if (headingLevel) this.levels.set(index, headingLevel);
    this.units.push(makeUnit({ id: `u${index + 1}`, kind, text, ...(shown && { shown }) }));
    return index;
  }

  exclude(reason: string, text: string): void {
    if (text.trim()) this.exclusions.push({ reason, text: text.trim() });
  }

  /** Units added from now on, such as page headers, are in no chapter. */
  endBody(): void {
    this.bodyEnd = this.units.length;
  }

  /** Chapters start at the highest level of heading that occurs more than once, and at any above it. */
  finish(): Pick<Document, 'units' | 'sections' | 'exclusions'> {
    const levels = [...this.levels.values()].sort((a, b) => a - b);
    const chapterLevel = levels.find((level, at) => level === levels[at + 1]) ?? levels[0] ?? 0;
    const sections: Document['sections'] = [];
    this.units.slice(0, this.bodyEnd).forEach((unit, index) => {
      if ((this.levels.get(index) ?? Infinity) <= chapterLevel)
        sections.push({ title: oneLine(plainText(unit.text, unit.shown)) });
      if (sections.length > 0) unit.section = sections.length - 1;
    });
    return { units: this.units, sections, exclusions: this.exclusions };
  }
}

/** The texts that differ from their units' own. */
export function changedTexts(units: readonly Unit[], texts: readonly string[]): (string | undefined)[] {
  expectOneTextEach(units, texts);
  return texts.map((text, index) => (text === units[index]?.text ? undefined : text));
}
