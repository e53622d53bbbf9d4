import { Unreachable } from '#client';
import { messageOf } from '#contracts/errors';
import type { ReactNode } from 'react';
import { inAppTerms } from '../advice.js';
import type { Action } from '../state/action.js';
import type { Loaded } from '../state/loaded.js';
import { t } from '../strings.js';
import { Icon, type IconName } from './icon.js';

export type Tone = 'plain' | 'busy' | 'good' | 'warn' | 'bad';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Notice(props: { tone?: Tone; children: ReactNode; actions?: ReactNode }) {
  const { tone = 'plain', children, actions } = props;
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'check' : 'alert'} />
      <div className="notice-text">{children}</div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?: () => void }) {
  if (!error) return null;
  return (
    <Notice tone="bad" actions={retry && <button onClick={retry}>{t.tryAgain}</button>}>
      {error instanceof Unreachable ? t.unreachable : inAppTerms(messageOf(error))}
    </Notice>
  );
}

export function Outcome({ of }: { of: Action }) {
  return of.outcome ? <Notice tone="good">{of.outcome}</Notice> : <Failure error={of.error} />;
}

export function Empty(props: { title: string; hint: string; icon?: IconName; children?: ReactNode }) {
  return (
    <div className="empty card">
      <Icon name={props.icon ?? 'file'} />
      <h2>{props.title}</h2>
      <p className="muted">{props.hint}</p>
      {props.children}
    </div>
  );
}

/** Shows what was loaded, or that it is loading, or why it could not be. */
export function Await<T>({ of, children }: { of: Loaded<T>; children: (data: T) => ReactNode }) {
  return (
    <>
      <Failure error={of.error} retry={of.reload} />
      {of.data !== undefined
        ? children(of.data)
        : !of.error && <div className="loading" role="status" aria-label={t.loading} />}
    </>
  );
}
