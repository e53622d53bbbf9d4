import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { t } from '../strings.js';
import { Field, Options, Segments } from '../ui/fields.js';
import { LanguageInput } from '../ui/language-input.js';

/** A request's fields as text. An empty one is left to the profile and the server. */
export const NO_CHOICES = {
  to: '',
  from: '',
  preset: '' as keyof typeof t.start.presetHints,
  profile: '',
  goal: '',
  engine: '',
  model: '',
  maxCost: '',
  bilingual: '',
  review: '',
};
export type Choices = typeof NO_CHOICES;

const words = t.start;
const byName = (names: string[] = []) => Object.fromEntries(names.map((name) => [name, name]));

export function JobOptions({
  project,
  choices,
  onChange,
}: {
  project: string;
  choices: Choices;
  onChange: (choices: Choices) => void;
}) {
  const profiles = useLoaded(() => api.project(project).profiles(), [project]).data?.profiles;
  const engines = useLoaded(() => api.engines(), []).data?.engines.filter(
    ({ kind, ready }) => ready && kind !== 'speech',
  );
  const bind = (field: keyof Choices) => ({
    value: choices[field],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...choices, [field]: target.value }),
  });
  const toggle = (field: keyof Choices, on: string, label: string) => (
    <label className="check">
      <input
        type="checkbox"
        checked={choices[field] === on}
        onChange={({ target }) => onChange({ ...choices, [field]: target.checked ? on : '' })}
      />
      {label}
    </label>
  );
  return (
    <div className="card stack">
      <div className="columns">
        <Field label={t.from}>
          <LanguageInput placeholder={words.detect} {...bind('from')} />
        </Field>
        <Field label={t.to} hint={words.toHint}>
          <LanguageInput placeholder={words.toExample} required={!choices.profile} {...bind('to')} />
        </Field>
      </div>
      <div className="columns">
        <div className="field">
          <span className="label">{words.preset}</span>
          <Segments
            label={words.preset}
            options={{ '': t.unset, ...t.presets }}
            value={choices.preset}
            onChange={(preset) => onChange({ ...choices, preset })}
          />
          <small className="muted">{words.presetHints[choices.preset]}</small>
        </div>
        <Field label={words.profile}>
          <select {...bind('profile')}>
            <Options of={{ '': words.noProfile, ...byName(profiles?.map(({ name }) => name)) }} />
          </select>
        </Field>
      </div>
      {toggle('review', 'always', words.hold)}
      <details>
        <summary>{words.more}</summary>
        <div className="stack">
          <div className="columns">
            <Field label={words.engine}>
              <select {...bind('engine')}>
                <Options of={{ '': t.unset, ...byName(engines?.map(({ id }) => id)) }} />
              </select>
            </Field>
            <Field label={words.model}>
              <input placeholder={t.unset} spellCheck={false} {...bind('model')} />
            </Field>
          </div>
          <div className="columns">
            <Field label={words.goal}>
              <select {...bind('goal')}>
                <Options of={{ '': t.unset, ...t.goals }} />
              </select>
            </Field>
            <Field label={words.budget}>
              <input type="number" min="0" step="any" placeholder={t.unset} {...bind('maxCost')} />
            </Field>
          </div>
          {toggle('bilingual', 'true', words.bilingual)}
        </div>
      </details>
    </div>
  );
}
