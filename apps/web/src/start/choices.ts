import type { t } from '../strings.js';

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
  title: '',
  author: '',
  narrate: '',
  video: '',
  post: '',
  voiceEngine: '',
  release: '',
};
export type Choices = typeof NO_CHOICES;

export interface ChoicesProps {
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** The props that tie a text field or a checkbox to one of the choices. */
export function bindings({ choices, onChange }: ChoicesProps) {
  return {
    bind: (field: keyof Choices) => ({
      value: choices[field],
      onChange: ({ target }: { target: { value: string } }) =>
        onChange({ ...choices, [field]: target.value }),
    }),
    toggle: (field: keyof Choices, on = 'true') => ({
      checked: choices[field] === on,
      onChange: (checked: boolean) => onChange({ ...choices, [field]: checked ? on : '' }),
    }),
  };
}
