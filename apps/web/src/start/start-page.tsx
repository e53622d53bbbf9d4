import { parseLanguage } from '#contracts/languages';
import { useMemo, useState } from 'react';
import { api, named } from '../api.js';
import { useAction } from '../state/action.js';
import { usePreference } from '../state/preference.js';
import { go, links } from '../state/route.js';
import { t } from '../strings.js';
import { Form } from '../ui/fields.js';
import { Failure } from '../ui/notice.js';
import { Page } from '../ui/page.js';
import { NO_CHOICES, requestOf, type Choices } from './choices.js';
import { ChosenFile } from './chosen-file.js';
import { DropZone } from './drop-zone.js';
import { useEstimates } from './estimates.js';
import { JobOptions } from './job-options.js';
import { sentForms } from './sent-forms.js';

/** False while a language is half typed, so that the estimate does not complain of it. */
function hasLanguages({ from, to, profile }: Choices): boolean {
  try {
    [from, ...to.split(',')].filter((name) => name.trim()).forEach(parseLanguage);
    return Boolean(to.trim() || profile);
  } catch {
    return false;
  }
}

/** `after` is a job whose form is taken up again. */
export function StartPage({ project, after = '' }: { project: string; after?: string | undefined }) {
  const sent = sentForms.get(after);
  const [lastLanguages, rememberLanguages] = usePreference('to', '');
  const [choices, setChoices] = useState<Choices>(sent?.choices ?? { ...NO_CHOICES, to: lastLanguages });
  const [files, setFiles] = useState(sent ? [sent.file] : []);
  const request = useMemo(() => requestOf(choices, project), [choices, project]);
  const action = useAction();
  const hasLanguage = hasLanguages(choices);
  const estimates = useEstimates(files, hasLanguage && !action.busy ? request : undefined);
  const costs = files.map((file) => estimates.get(file)?.preview?.estimate.usd);
  const total =
    costs.length > 0 && costs.every((usd) => typeof usd === 'number')
      ? costs.reduce((a, b) => a + b)
      : undefined;
  const remove = (file: File) => setFiles((chosen) => chosen.filter((other) => other !== file));
  const add = (more: File[]) =>
    setFiles([...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more]);

  /** A file leaves the list as its job starts, so that after a refusal only the rest are sent again. */
  async function start() {
    const ids: string[] = [];
    const [dossier, cover] = [choices.dossier, choices.cover].map((file) => file && named(file));
    for (const file of files) {
      const { id } = await api.submit(named(file), request, { resume: true, dossier, cover });
      ids.push(id);
      sentForms.set(id, { file, choices });
      remove(file);
    }
    rememberLanguages(choices.to);
    go(ids.length === 1 ? links.job(ids[0]!) : links.jobs);
  }

  return (
    <Page className="narrow" title={t.start.title} back={{ href: links.jobs, label: t.jobs.title }}>
      <Form className="stack" onSubmit={() => action.run(start)}>
        <DropZone onFiles={add} />
        {files.length > 0 && (
          <ul className="card rows">
            {files.map((file) => (
              <ChosenFile
                key={file.name}
                file={file}
                estimated={estimates.get(file)}
                hasLanguage={hasLanguage}
                onRemove={() => remove(file)}
              />
            ))}
          </ul>
        )}
        <JobOptions project={project} open={after !== ''} choices={choices} onChange={setChoices} />
        <Failure error={action.error} />
        <div className="row spread">
          <span className="muted">{total !== undefined && t.start.total(total)}</span>
          <button className="primary" disabled={files.length === 0} aria-busy={action.busy}>
            {action.busy ? t.start.uploading : t.start.start}
          </button>
        </div>
      </Form>
    </Page>
  );
}
