import type { ReactNode } from 'react';
import { useRole } from '../state/role.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Page } from '../ui/page.js';

export const SHELVES = ['glossary', 'memory', 'proposals', 'profiles'] as const;

/** The frame of the screens that hold what a project knows. */
export function LibraryPage(props: {
  shelf: (typeof SHELVES)[number];
  actions?: ReactNode;
  children: ReactNode;
}) {
  const { title, lead } = t[props.shelf];
  const mayChange = useRole('review');
  return (
    <>
      <nav className="tabs shelves" aria-label={t.nav.library}>
        {SHELVES.map((shelf) => (
          <a key={shelf} href={links[shelf]} aria-current={shelf === props.shelf ? 'page' : undefined}>
            {t[shelf].title}
          </a>
        ))}
      </nav>
      <Page title={title} lead={mayChange ? lead : `${lead} ${t.needsRole.library}`} actions={props.actions}>
        {props.children}
      </Page>
    </>
  );
}
