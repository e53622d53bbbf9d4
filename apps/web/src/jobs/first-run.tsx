import { Engines } from '../engines/engines.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Page } from '../ui/page.js';

export function FirstRun() {
  return (
    <Page
      title={t.start.welcome}
      lead={t.start.lead}
      actions={
        <a className="button primary" href={links.start}>
          <Icon name="plus" />
          {t.start.title}
        </a>
      }
    >
      <Engines />
    </Page>
  );
}
