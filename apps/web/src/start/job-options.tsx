import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { t } from '../strings.js';
import { Check, Field, Options, Segments } from '../ui/fields.js';
import { LanguageInput } from '../ui/language-input.js';
import { bindings, type ChoicesProps } from './choices.js';
import { ReleaseOptions } from './release-options.js';

const words = t.start;
const byName = (names: string[] = []) => Object.fromEntries(names.map((name) => [name, name]));

export function JobOptions({
  project,
  open,
  choices,
  onChange,
}: ChoicesProps & { project: string; open: boolean }) {
  const profiles = useLoaded(() => api.project(project).profiles(), [project]).data?.profiles;
  const engines = useLoaded(() => api.engines(), []).data?.engines.filter(
    ({ kind, ready }) => ready && kind !== 'speech',
  );
  const { bind, toggle } = bindings({ choices, onChange });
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
      <Check label={words.hold} {...toggle('review', 'always')} />
      <details open={open}>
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
          <Field label={words.candidates} hint={words.candidatesHint}>
            <input spellCheck={false} {...bind('candidates')} />
          </Field>
          <div className="columns">
            <Field label={words.format} hint={words.formatHint}>
              <input placeholder={t.unset} spellCheck={false} {...bind('format')} />
            </Field>
            <Field label={words.encoding}>
              <input placeholder={words.detect} spellCheck={false} {...bind('encoding')} />
            </Field>
          </div>
          <Check label={words.textFirst} {...toggle('textFirst')} />
          <Check label={words.bilingual} {...toggle('bilingual')} />
        </div>
      </details>
      <ReleaseOptions open={open} choices={choices} onChange={onChange} />
    </div>
  );
}
