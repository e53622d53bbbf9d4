import type { ReviewPage, ReviewUnit } from '#contracts';
import { useEffect, useRef } from 'react';
import { api } from '../api.js';
import { useAction } from '../state/action.js';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Candidates } from './candidates.js';
import type { DeskState } from './desk-state.js';
import { Editor } from './editor.js';
import { Player } from './player.js';
import { MODIFIER, useShortcuts } from './shortcuts.js';
import { Source } from './source.js';

const words = t.review;

interface Props {
  desk: DeskState;
  page: ReviewPage;
  unit: ReviewUnit;
  /** The last unit was accepted. */
  onFinished: () => Promise<void>;
}

export function UnitView({ desk: { drafts, next, previous }, page, unit, onFinished }: Props) {
  const top = useRef<HTMLDivElement>(null);
  const accepting = useAction();
  const { language, recording } = page;

  function pick(text: string) {
    drafts.change(unit, { text });
    void drafts.flush();
  }
  async function acceptAndGoOn() {
    if (!drafts.of(unit).base) drafts.change(unit, {});
    await drafts.flush();
    const { unsaved, base } = drafts.of(unit);
    if (unsaved || !base?.publishable) return;
    if (next) next();
    else await onFinished();
  }
  const accept = () => accepting.run(acceptAndGoOn);
  useShortcuts({ j: next, k: previous, 'mod+enter': accept });

  useEffect(() => {
    if (top.current!.getBoundingClientRect().top < 0) top.current!.scrollIntoView();
  }, [unit.index]);

  return (
    <div ref={top} className="stack unit">
      <Source unit={unit} from={page.from} />
      {recording && <Player url={api.sourceUrl(page.job)} start={unit.start} end={unit.end} />}
      <Candidates unit={unit} language={language} text={drafts.of(unit).text} onPick={pick} />
      {/* A field of its own for each unit, so that undo never brings back another's text. */}
      <Editor key={unit.index} unit={unit} drafts={drafts} language={language} recording={recording} />
      <div className="row spread steps">
        <div className="row">
          <button className="square" aria-label={words.previous} disabled={!previous} onClick={previous}>
            <Icon name="back" />
            <kbd>K</kbd>
          </button>
          <button className="square" aria-label={words.next} disabled={!next} onClick={next}>
            <kbd>J</kbd>
            <Icon name="forward" />
          </button>
        </div>
        <button className="primary" aria-busy={accepting.busy} onClick={accept}>
          {words.accept}
          <kbd>{MODIFIER} ↵</kbd>
        </button>
      </div>
      {unit.trail.length > 0 && (
        <details>
          <summary>{words.trail}</summary>
          <ol className="muted">
            {unit.trail.map((line, at) => (
              <li key={at}>{line}</li>
            ))}
          </ol>
        </details>
      )}
    </div>
  );
}
