import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../state/action.js';
import { t } from '../strings.js';
import { Form } from './fields.js';
import { Failure } from './notice.js';

interface DialogProps {
  title: string;
  children: ReactNode;
  /** Without one, the dialog only informs. */
  confirm?: { label: string; danger?: boolean; work: (text: (name: string) => string) => Promise<unknown> };
  onClose: () => void;
}

export function Dialog({ title, children, confirm, onClose }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = () => dialog.current?.close();
  const action = useAction(close);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <Form className="stack" onSubmit={(text) => confirm && action.run(() => confirm.work(text))}>
        <h2 id={heading}>{title}</h2>
        {children}
        <Failure error={action.error} />
        <div className="row end">
          <button type="button" onClick={close}>
            {confirm ? t.goBack : t.close}
          </button>
          {confirm && (
            <button className={confirm.danger ? 'primary danger' : 'primary'} aria-busy={action.busy}>
              {confirm.label}
            </button>
          )}
        </div>
      </Form>
    </dialog>
  );
}

interface AskProps {
  words: { button: string; title: string; text: string; confirm: string };
  work: NonNullable<DialogProps['confirm']>['work'];
  danger?: boolean;
  className?: string;
  children?: ReactNode;
}

/** A button that asks before it acts. */
export function Ask({ words, work, danger = false, className, children }: AskProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setAsking(true)}>
        {words.button}
      </button>
      {asking && (
        <Dialog
          title={words.title}
          confirm={{ label: words.confirm, danger, work }}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{words.text}</p>
          {children}
        </Dialog>
      )}
    </>
  );
}
