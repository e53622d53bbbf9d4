import type { ReviewUnit } from '#contracts';
import { parseInline } from '#contracts/inline';
import { isRightToLeft } from '#contracts/languages';
import { useId, useRef } from 'react';
import { t } from '../strings.js';
import { Field } from '../ui/fields.js';
import { Failure, Notice } from '../ui/notice.js';
import { Differences } from './differences.js';
import type { Draft, Drafts } from './drafts.js';
import { Findings } from './findings.js';
import { MarkedField } from './marked-field.js';
import { useShortcuts } from './shortcuts.js';

const words = t.review;

function savingState({ unsaved, theirs, error, base }: Draft): string {
  if (theirs || error) return words.notSaved;
  if (unsaved) return words.saving;
  return base ? words.savedBy(base.by) : '';
}

/** On a phone, a conflict's buttons would lie under the bar at the bottom. */
const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

export function Editor({
  unit,
  drafts,
  language,
  recording,
}: {
  unit: ReviewUnit;
  drafts: Drafts;
  language: string;
  recording: boolean;
}) {
  const draft = drafts.of(unit);
  const { text, heard, base, theirs, error, unsaved } = draft;
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  useShortcuts({
    e() {
      field.current?.focus();
      field.current?.setSelectionRange(text.length, text.length);
    },
  });
  return (
    <section className="card stack editor">
      <div className="row spread">
        <span className="row">
          <label className="label" htmlFor={id}>
            {words.yours}
          </label>
          <kbd className="muted keys-only">E</kbd>
        </span>
        <small className="muted" role="status">
          {savingState(draft)}
        </small>
      </div>
      <MarkedField
        ref={field}
        id={id}
        lang={language}
        dir={isRightToLeft(language) ? 'rtl' : 'ltr'}
        aria-describedby={`${id}-findings`}
        value={text}
        onChange={({ target }) => drafts.change(unit, { text: target.value })}
      />
      {theirs && (
        <div ref={bringIntoView} className="conflict">
          <Notice
            tone="warn"
            actions={
              <>
                <button onClick={() => drafts.resolve(unit, 'theirs')}>{words.takeTheirs}</button>
                <button onClick={() => drafts.resolve(unit, 'mine')}>{words.keepMine}</button>
              </>
            }
          >
            {words.conflict(theirs.by)}
            <Differences text={theirs.text} other={text} language={language} />
          </Notice>
        </div>
      )}
      <Failure error={error} retry={() => void drafts.flush()} />
      <div id={`${id}-findings`} aria-live="polite">
        <Findings findings={base?.findings ?? []} allClear={base && !unsaved ? words.passes : undefined} />
        {base?.publishable === false && <small className="muted">{words.unpublishable}</small>}
      </div>
      {parseInline(unit.source).some(({ type }) => type !== 'text') && (
        <small className="muted">{words.marks}</small>
      )}
      {recording && (
        <Field label={words.heard}>
          <input
            dir="auto"
            value={heard}
            onChange={({ target }) => drafts.change(unit, { heard: target.value })}
          />
        </Field>
      )}
    </section>
  );
}
