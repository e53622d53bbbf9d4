import { parseInline, printInline } from '#contracts/inline';
import type { ComponentProps } from 'react';

/** A plain text field, under a clear copy of its text that veils the placeholders and sets its height. */
export function MarkedField(props: ComponentProps<'textarea'> & { value: string }) {
  return (
    <div className="marked-field">
      <textarea {...props} />
      <div aria-hidden="true" dir={props.dir} lang={props.lang}>
        {parseInline(props.value).map((part, index) =>
          part.type === 'text' ? printInline([part]) : <span key={index}>{printInline([part])}</span>,
        )}
        {'\n'}
      </div>
    </div>
  );
}
