import { useId, useRef, type ComponentProps, type ReactNode } from 'react';
import { t } from '../strings.js';
import { Icon } from './icon.js';

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small className="muted">{hint}</small>}
    </div>
  );
}

export function Check(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ target }) => props.onChange(target.checked)}
      />
      {props.label}
    </label>
  );
}

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** `text` gives a named field's value, trimmed. */
  onSubmit: (text: (name: string) => string, form: HTMLFormElement) => void;
}

export function Form({ onSubmit, ...props }: FormProps) {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => ((data.get(name) as string | null) ?? '').trim(), event.currentTarget);
      }}
    />
  );
}

interface ChoiceProps<T> {
  label: string;
  options: Partial<Record<T & string, string>>;
  value: T;
  onChange: (value: T) => void;
}

/** One of a few, all in view. */
export function Segments<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {(Object.entries(options) as [T, string][]).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Options({ of }: { of: Record<string, string> }) {
  return Object.entries(of).map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
}

interface SearchProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange: (text: string) => void;
}

export function Search({ label, onChange, ...props }: SearchProps) {
  return (
    <input
      {...props}
      type="search"
      dir="auto"
      aria-label={label}
      placeholder={label}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

interface FileProps extends Pick<ComponentProps<'input'>, 'accept' | 'multiple'> {
  label: string;
  onChoose: (files: [File, ...File[]]) => void;
}

export function FileButton({ label, onChoose, ...props }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        <Icon name="upload" />
        {label}
      </button>
      <input
        {...props}
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const [first, ...rest] = target.files ?? [];
          if (first) onChoose([first, ...rest]);
          target.value = '';
        }}
      />
    </>
  );
}

/** Nothing where all fits on one page. */
export function Pager({
  back,
  forward,
}: {
  back: (() => void) | undefined;
  forward: (() => void) | undefined;
}) {
  if (!back && !forward) return null;
  return (
    <div className="row spread">
      <button disabled={!back} onClick={back}>
        <Icon name="back" />
        {t.previousPage}
      </button>
      <button disabled={!forward} onClick={forward}>
        {t.nextPage}
        <Icon name="forward" />
      </button>
    </div>
  );
}

export function OffsetPager(props: {
  offset: number;
  size: number;
  more: boolean;
  onChange: (offset: number) => void;
}) {
  const { offset, size, more, onChange } = props;
  return (
    <Pager
      back={offset > 0 ? () => onChange(Math.max(0, offset - size)) : undefined}
      forward={more ? () => onChange(offset + size) : undefined}
    />
  );
}
