import { useLayoutEffect, type ReactNode } from 'react';
import { SHELVES } from '../library/library-page.js';
import { usePreference } from '../state/preference.js';
import { links, useRoute } from '../state/route.js';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';

const SECTIONS: { href: string; label: string; holds: readonly string[] }[] = [
  { href: links.jobs, label: t.jobs.title, holds: ['', 'jobs', 'new'] },
  { href: links.glossary, label: t.nav.library, holds: SHELVES },
  { href: links.spending, label: t.spending.title, holds: ['spending'] },
  { href: links.engines, label: t.engines.title, holds: ['engines'] },
];

function ThemeButton() {
  const [theme, setTheme] = usePreference('theme', 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  // Switching back follows the system again.
  const toggle = () =>
    setTheme(
      theme !== 'system' ? 'system' : matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark',
    );
  return (
    <button className="quiet square" aria-label={t.nav.theme} title={t.nav.theme} onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}

export function Masthead({ signedIn, children }: { signedIn: boolean; children?: ReactNode }) {
  const [section = ''] = useRoute();
  return (
    <header className="masthead">
      <div>
        <a className="brand" href={links.jobs}>
          <img src="icon.svg" alt="" width="26" height="26" />
          {t.product}
        </a>
        {signedIn && (
          <nav className="tabs" aria-label={t.nav.label}>
            {SECTIONS.map(({ href, label, holds }) => (
              <a key={href} href={href} aria-current={holds.includes(section) ? 'page' : undefined}>
                {label}
              </a>
            ))}
          </nav>
        )}
        <div className="row">
          {children}
          <ThemeButton />
        </div>
      </div>
    </header>
  );
}
