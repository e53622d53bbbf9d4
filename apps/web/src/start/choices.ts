import type { JobRequestInput } from '#contracts';
import type { t } from '../strings.js';

/** The form's fields as text. An empty one is left to the profile and the server. */
export const NO_CHOICES = {
  to: '',
  from: '',
  preset: '' as keyof typeof t.start.presetHints,
  profile: '',
  goal: '',
  engine: '',
  model: '',
  candidates: '',
  maxCost: '',
  format: '',
  encoding: '',
  textFirst: '',
  bilingual: '',
  review: '',
  title: '',
  author: '',
  narrate: '',
  video: '',
  post: '',
  voiceEngine: '',
  researcher: '',
  release: '',
};
type TextField = keyof typeof NO_CHOICES;
export type Choices = typeof NO_CHOICES & { dossier?: File | undefined; cover?: File | undefined };

export function requestOf({ researcher, ...choices }: Choices, project: string): JobRequestInput {
  const models = researcher.trim() && `researcher=${researcher}`;
  const given = Object.entries({ ...choices, models }).filter(
    ([, value]) => typeof value === 'string' && value.trim(),
  );
  return { ...Object.fromEntries(given), project };
}

export interface ChoicesProps {
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** The props that tie a text field or a checkbox to one of the choices. */
export function bindings({ choices, onChange }: ChoicesProps) {
  return {
    bind: (field: TextField) => ({
      value: choices[field],
      onChange: ({ target }: { target: { value: string } }) =>
        onChange({ ...choices, [field]: target.value }),
    }),
    toggle: (field: TextField, on = 'true') => ({
      checked: choices[field] === on,
      onChange: (checked: boolean) => onChange({ ...choices, [field]: checked ? on : '' }),
    }),
  };
}
