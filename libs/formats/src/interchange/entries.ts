import { BadInput, baseLanguage, languageName, oneLine, scriptOf } from '#contracts';

export interface GlossaryEntry {
  source: string;
  target: string;
  /** The language of `target`, where the file says. */
  to?: string;
  note?: string;
  kind?: string;
  gender?: string;
  aliases?: string[];
}

export interface Languages {
  from?: string | undefined;
  to?: string | undefined;
}

/** An entry as a file has it. `place` is for messages: "row 4". */
export interface Draft {
  place: string;
  source: string;
  target: string;
  to?: string | undefined;
  note?: string | undefined;
  kind?: string | undefined;
  gender?: string | undefined;
  aliases?: readonly string[] | undefined;
}

/** Of the languages on offer, the one wanted, or else its nearest variety in the same script. */
export function closest(wanted: string, offered: readonly (string | undefined)[]): string | undefined {
  const kin = offered.filter(
    (tag) => tag && baseLanguage(tag) === baseLanguage(wanted) && scriptOf(tag) === scriptOf(wanted),
  );
  return kin.find((tag) => tag === wanted) ?? kin.find((tag) => tag === baseLanguage(wanted)) ?? kin[0];
}

export function lacksLanguage(
  where: string,
  wanted: string,
  offered: readonly (string | undefined)[],
): BadInput {
  const names = [...new Set(offered)].flatMap((tag) => (tag ? [languageName(tag)] : [])).join(', ');
  return new BadInput(
    `${where} has no ${languageName(wanted)} terms, only ${names}; add them or give another glossary.`,
  );
}

const tidy = (text = '') => oneLine(text.normalize());

function entryOf(draft: Draft): GlossaryEntry {
  const entry: GlossaryEntry = { source: tidy(draft.source), target: tidy(draft.target) };
  if (draft.to) entry.to = draft.to;
  if (draft.note?.trim()) entry.note = draft.note.replace(/\r\n?/g, '\n').trim();
  for (const field of ['kind', 'gender'] as const)
    if (tidy(draft[field])) entry[field] = tidy(draft[field]).toLowerCase();
  const aliases = draft.aliases?.map((alias) => tidy(alias)).filter(Boolean) ?? [];
  return aliases.length > 0 ? { ...entry, aliases } : entry;
}

/** Keeps the entries for the language wanted, once each, and refuses those that are unfinished or disagree. */
export function settle(name: string, drafts: readonly Draft[], { to }: Languages): GlossaryEntry[] {
  if (drafts.length === 0)
    throw new BadInput(`${name} holds no terms; give each term with its translation, as in "whale,ballena".`);
  const offered = [...new Set(drafts.map((draft) => draft.to))];
  const chosen = to && closest(to, offered);
  if (to && !chosen && !offered.includes(undefined)) throw lacksLanguage(name, to, offered);

  const settled = new Map<string, { entry: GlossaryEntry; place: string }>();
  for (const draft of drafts) {
    if (to && draft.to && draft.to !== chosen) continue;
    const entry = entryOf(draft);
    if (!entry.source || !entry.target) {
      const fault = entry.source
        ? `"${entry.source}" has no translation`
        : `"${entry.target}" translates no term`;
      throw new BadInput(`In ${name}, ${draft.place}, ${fault}; fill it in or remove it.`);
    }
    const key = `${entry.to} ${entry.source}`;
    const earlier = settled.get(key);
    if (earlier && earlier.entry.target !== entry.target) {
      throw new BadInput(
        `${name} translates "${entry.source}" as "${earlier.entry.target}" in ${earlier.place} and as "${entry.target}" in ${draft.place}; keep one.`,
      );
    }
    settled.set(key, { entry: { ...entry, ...earlier?.entry }, place: earlier?.place ?? draft.place });
  }
  return [...settled.values()].map(({ entry }) => entry);
}
