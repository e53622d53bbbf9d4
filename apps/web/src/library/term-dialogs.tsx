import type { ProjectClient } from '#client';
import type { ProjectTerm } from '#contracts';
import { languageName } from '#contracts/languages';
import { named } from '../api.js';
import { t } from '../strings.js';
import { Dialog } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { LanguageInput } from '../ui/language-input.js';

interface Props {
  project: ProjectClient;
  onSaved: () => void;
  onClose: () => void;
}

function LanguagePair({ from, to, fixed = false }: Partial<ProjectTerm> & { fixed?: boolean }) {
  return (
    <div className="columns">
      <Field label={t.from}>
        <LanguageInput name="from" required readOnly={fixed} defaultValue={from && languageName(from)} />
      </Field>
      <Field label={t.to}>
        <LanguageInput name="to" required readOnly={fixed} defaultValue={to && languageName(to)} />
      </Field>
    </div>
  );
}

/** Corrects a term, or adds one where `term` has no source yet. */
export function TermDialog({ project, term, onSaved, onClose }: Props & { term: Partial<ProjectTerm> }) {
  const exists = term.source !== undefined;
  async function save(text: (name: string) => string) {
    const { from, to } = exists ? (term as ProjectTerm) : { from: text('from'), to: text('to') };
    const changed = {
      ...term,
      to: undefined,
      source: text('source'),
      target: text('target'),
      note: text('note') || undefined,
    };
    await project.addTerms({ from, to, terms: [changed] });
    onSaved();
  }
  return (
    <Dialog
      title={exists ? t.glossary.correct : t.glossary.add}
      confirm={{ label: t.save, work: save }}
      onClose={onClose}
    >
      <div className="columns">
        <Field label={t.glossary.term}>
          <input name="source" dir="auto" required readOnly={exists} defaultValue={term.source} />
        </Field>
        <Field label={t.translation}>
          <input name="target" dir="auto" required defaultValue={term.target} />
        </Field>
      </div>
      <LanguagePair {...term} fixed={exists} />
      <Field label={t.glossary.note}>
        <input name="note" dir="auto" defaultValue={term.note} />
      </Field>
    </Dialog>
  );
}

export function ImportDialog({ project, file, onSaved, onClose }: Props & { file: File }) {
  const work = (text: (name: string) => string) =>
    project.import('glossary', named(file), { from: text('from'), to: text('to') }).then(onSaved);
  return (
    <Dialog title={t.glossary.importing(file.name)} confirm={{ label: t.import, work }} onClose={onClose}>
      <LanguagePair />
    </Dialog>
  );
}
