import type { ReleaseDetails } from '#contracts';
import { t } from '../strings.js';
import { Field, Form } from '../ui/fields.js';
import { Card } from '../ui/page.js';

interface Props {
  details: ReleaseDetails;
  language: string;
  /** Absent once the release can no longer change. */
  onChange: ((details: ReleaseDetails) => void) | undefined;
  onSave: (() => void) | undefined;
}

export function DetailsForm({ details, language, onChange, onSave }: Props) {
  const bind = (field: keyof ReleaseDetails) => ({
    value: details[field],
    dir: 'auto',
    lang: language,
    required: true,
    readOnly: !onChange,
    onChange: ({ target }: { target: { value: string } }) =>
      onChange?.({ ...details, [field]: target.value }),
  });
  const { fields } = t.release;
  return (
    <Card title={t.release.details}>
      <Form className="stack" onSubmit={() => onSave?.()}>
        <Field label={fields.title}>
          <input {...bind('title')} />
        </Field>
        <Field label={fields.author}>
          <input {...bind('author')} />
        </Field>
        <Field label={fields.description}>
          <textarea {...bind('description')} />
        </Field>
        <Field label={fields.attribution}>
          <textarea {...bind('attribution')} />
        </Field>
        {onChange && (
          <div className="row end">
            <button disabled={!onSave}>{t.release.saveDetails}</button>
          </div>
        )}
      </Form>
    </Card>
  );
}
