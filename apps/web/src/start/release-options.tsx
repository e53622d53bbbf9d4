import { t } from '../strings.js';
import { Check, Field, Options } from '../ui/fields.js';
import { Attachment } from './attachment.js';
import { bindings, type ChoicesProps } from './choices.js';

const words = t.start.production;

/** So that the refusal stands beside the field, and comes before any upload. */
const checkPicture = (file: File) =>
  createImageBitmap(file).then(
    (picture) => picture.close(),
    () => Promise.reject(new Error(words.notPicture(file.name))),
  );

/** What is made beyond the translation, and where it goes. */
export function ReleaseOptions({ open, choices, onChange }: ChoicesProps & { open: boolean }) {
  const { bind, toggle } = bindings({ choices, onChange });
  const targets = choices.release.split(',').filter(Boolean);
  const choose = (target: string, chosen: boolean) =>
    onChange({
      ...choices,
      release: (chosen ? [...targets, target].sort() : targets.filter((other) => other !== target)).join(),
    });
  return (
    <details open={open}>
      <summary>{words.title}</summary>
      <div className="stack">
        <div className="columns">
          <Field label={t.release.fields.title} hint={words.namesHint}>
            <input dir="auto" {...bind('title')} />
          </Field>
          <Field label={t.release.fields.author}>
            <input dir="auto" {...bind('author')} />
          </Field>
        </div>
        <div className="columns">
          <fieldset>
            <legend className="label">{words.make}</legend>
            <Check label={words.narrate} {...toggle('narrate')} />
            <Check label={words.video} {...toggle('video')} />
            <Check label={words.post} {...toggle('post')} />
          </fieldset>
          <div className="stack">
            <Field label={words.voice}>
              <select {...bind('voiceEngine')}>
                <Options of={{ '': t.unset, ...words.voices }} />
              </select>
            </Field>
            <Field label={words.researcher}>
              <input placeholder={t.unset} spellCheck={false} {...bind('researcher')} />
            </Field>
          </div>
        </div>
        <div className="columns">
          <Attachment
            words={words.cover}
            accept="image/jpeg,image/png,image/webp"
            file={choices.cover}
            check={checkPicture}
            onChange={(cover) => onChange({ ...choices, cover })}
          />
          <Attachment
            words={words.dossier}
            accept=".md,.markdown,.txt"
            file={choices.dossier}
            onChange={(dossier) => onChange({ ...choices, dossier })}
          />
        </div>
        <fieldset>
          <legend className="label">{words.release}</legend>
          <div className="row checks">
            {Object.entries(t.release.targetNames).map(([target, label]) => (
              <Check
                key={target}
                label={label}
                checked={targets.includes(target)}
                onChange={(chosen) => choose(target, chosen)}
              />
            ))}
          </div>
          <small className="muted">{words.releaseHint}</small>
        </fieldset>
      </div>
    </details>
  );
}
