import type { ReviewPage as Units } from '#contracts';
import { useState } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { go, links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { Await, Empty, Notice } from '../ui/notice.js';
import { Page } from '../ui/page.js';
import { PAGE, useDeskState, type DeskState } from './desk-state.js';
import { PublishDialog } from './publish-dialog.js';
import { ShortcutHelp, useShortcuts } from './shortcuts.js';
import { UnitList } from './unit-list.js';
import { UnitView } from './unit-view.js';

const words = t.review;

/** Findings on the whole document, and saves that were refused after the reviewer had moved on. */
function Warnings({ desk, page }: { desk: DeskState; page: Units }) {
  const stuck = [...desk.drafts.all()].filter(
    ([index, { theirs, error }]) => (theirs || error) && index !== desk.unit?.index,
  );
  const goTo = (unit: number) => desk.turnTo({ show: 'all', search: '', offset: unit - (unit % PAGE), unit });
  return (
    <>
      {page.findings.map(({ message, severity }) => (
        <Notice key={message} tone={severity === 'warning' ? 'plain' : 'warn'}>
          {message}
        </Notice>
      ))}
      {stuck.map(([index]) => (
        <Notice key={index} tone="bad" actions={<button onClick={() => goTo(index)}>{words.goThere}</button>}>
          {words.unsaved(index)}
        </Notice>
      ))}
    </>
  );
}

function NothingOpen({ desk: { view, page, turnTo } }: { desk: DeskState }) {
  if (!page.current) return <div className="loading" />;
  if (view.search) return <Empty {...t.noMatch} />;
  return (
    <Empty icon="check" {...words.clean}>
      <button onClick={() => turnTo({ show: 'all' })}>{words.readAll}</button>
    </Empty>
  );
}

export function ReviewPage({ id, language }: { id: string; language: string }) {
  const job = useLoaded(() => api.job(id), [id]).data;
  const desk = useDeskState(id, language);
  const [dialog, setDialog] = useState<'help' | 'publish'>();
  const { data } = desk.page;
  const withheld =
    job?.status === 'needs_review' &&
    job.targets.some((target) => target.language === language && target.state === 'withheld');
  const mayPublish = data?.counts.blocking === 0 && (withheld || data.counts.unpublished > 0);
  const close = () => setDialog(undefined);
  useShortcuts({
    '?': () => setDialog('help'),
    p: mayPublish ? () => setDialog('publish') : undefined,
    escape: () => (document.activeElement as HTMLElement).blur(),
  });
  const reject = (reason: string) => api.reject(id, reason || undefined).then(() => go(links.job(id)));

  /** After the last unit: back to one that is still open, or else on to publishing. */
  async function finish() {
    const { counts } = await api.review(id, language).page({ limit: 1 });
    if (counts.blocking === 0) setDialog('publish');
    else if (desk.view.show === 'flagged' && !desk.view.search) desk.turnTo({});
  }

  return (
    <Page
      className="review"
      title={words.title}
      back={{ href: links.job(id), label: job?.source ?? t.goBack }}
      lead={
        data && (
          <span role="status">
            {t.languages(data.from, language)} · {words.standing(data.counts)}
          </span>
        )
      }
      actions={
        <>
          <button className="quiet keys-only" onClick={() => setDialog('help')}>
            {words.shortcuts}
            <kbd>?</kbd>
          </button>
          {withheld && (
            <Ask danger words={words.reject} work={(text) => reject(text('reason'))}>
              <Field label={words.reason}>
                <input name="reason" dir="auto" maxLength={500} />
              </Field>
            </Ask>
          )}
          <button className="primary" disabled={!mayPublish} onClick={() => setDialog('publish')}>
            {words.publish}
            <kbd aria-hidden="true">P</kbd>
          </button>
        </>
      }
    >
      <Await of={desk.page}>
        {(page) => (
          <>
            <Warnings desk={desk} page={page} />
            <div className="desk">
              <UnitList desk={desk} page={page} />
              {desk.unit ? (
                <UnitView desk={desk} page={page} unit={desk.unit} onFinished={finish} />
              ) : (
                <NothingOpen desk={desk} />
              )}
            </div>
            {dialog === 'publish' && <PublishDialog page={page} drafts={desk.drafts} onClose={close} />}
          </>
        )}
      </Await>
      {dialog === 'help' && <ShortcutHelp onClose={close} />}
    </Page>
  );
}
