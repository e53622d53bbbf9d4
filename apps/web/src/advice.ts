import { t } from './strings.js';

const { production, ...start } = t.start;
const folded = (label: string) => `${start.more} › ${label}`;

const FIELDS: Record<string, string> = {
  from: t.from,
  to: t.to,
  engine: folded(start.engine),
  model: folded(start.model),
  candidates: folded(start.candidates),
  'max-cost': folded(start.budget),
  format: folded(start.format),
  encoding: folded(start.encoding),
  'text-first': folded(start.textFirst),
  title: t.release.fields.title,
  author: t.release.fields.author,
  'voice-engine': production.voice,
  models: production.researcher,
  dossier: production.dossier.label,
  release: production.release,
};
const FLAG = new RegExp(`(?<=^| )--(${Object.keys(FIELDS).join('|')})(?=[ ,]|\\.(?: |$))`, 'g');

const reworded = (message: string) =>
  t.advice.reduce((text, [said, meant]) => text.replace(said, meant), message);

/** The gateway's advice names flags and commands. This names the fields and pages that do the same. */
export const inAppTerms = (message: string) =>
  reworded(message).replace(FLAG, (_, name: string) => `“${FIELDS[name]}”`);

/** Whether following the advice takes the new-job form. */
export const namesField = (message: string) => reworded(message).search(FLAG) >= 0;
