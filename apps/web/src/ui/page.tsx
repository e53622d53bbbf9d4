import { useEffect, useRef, type ReactNode } from 'react';
import { t } from '../strings.js';
import { Icon } from './icon.js';

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { href: string; label: string };
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Page({ title, lead, back, actions, className = '', children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  // Keyboards and screen readers start each screen at its heading, as they would after a page load.
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div className={`page ${className}`}>
      <title>{t.pageTitle(title)}</title>
      <div className="page-head">
        <div className="page-title">
          {back && (
            <a className="back" href={back.href}>
              <Icon name="back" />
              <bdi>{back.label}</bdi>
            </a>
          )}
          <h1 ref={heading} tabIndex={-1}>
            <bdi>{title}</bdi>
          </h1>
          {lead && <div className="muted">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Card({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{title}</h2>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
