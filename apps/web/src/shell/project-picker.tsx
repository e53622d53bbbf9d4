import { useState } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { t } from '../strings.js';
import { Dialog } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';

export function ProjectPicker({
  project,
  onChange,
}: {
  project: string;
  onChange: (project: string) => void;
}) {
  const { data } = useLoaded(() => api.projects(), [project]);
  const [naming, setNaming] = useState(false);
  const names = new Set(['default', ...(data?.projects.map(({ name }) => name) ?? []), project]);
  // A project exists once something is in it. Asking for its profiles has the gateway judge the name.
  const open = (name: string) =>
    api
      .project(name)
      .profiles()
      .then(() => onChange(name));
  return (
    <>
      <label className="project-label muted" htmlFor="project">
        {t.nav.project}
      </label>
      <select
        id="project"
        aria-label={t.nav.project}
        value={project}
        onChange={({ target }) => (target.value ? onChange(target.value) : setNaming(true))}
      >
        {[...names].map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option value="">{t.nav.newProject}</option>
      </select>
      {naming && (
        <Dialog
          title={t.nav.newProjectTitle}
          confirm={{ label: t.nav.create, work: (text) => open(text('name')) }}
          onClose={() => setNaming(false)}
        >
          <Field label={t.name} hint={t.nav.newProjectHint}>
            <input name="name" dir="auto" required />
          </Field>
        </Dialog>
      )}
    </>
  );
}
