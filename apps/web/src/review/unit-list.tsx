import type { ReviewPage, ReviewUnit } from '#contracts';
import { plainText } from '#contracts/inline';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useSettled } from '../state/loaded.js';
import { t } from '../strings.js';
import { OffsetPager, Search, Segments } from '../ui/fields.js';
import { Badge } from '../ui/notice.js';
import { PAGE, type DeskState } from './desk-state.js';
import type { Draft } from './drafts.js';
import { useShortcuts } from './shortcuts.js';

const words = t.review;
const TONES = { settled: 'good', broken: 'bad', rejected: 'warn', unverified: 'plain' } as const;

function Standing({ unit: { verdict, flagged }, draft: { base } }: { unit: ReviewUnit; draft: Draft }) {
  if (!base && !flagged) return null;
  const state = base
    ? base.publishable
      ? 'settled'
      : 'broken'
    : verdict === 'rejected'
      ? verdict
      : 'unverified';
  return <Badge tone={TONES[state]}>{words.states[state]}</Badge>;
}

function useSearch({ view, turnTo }: DeskState) {
  const [typed, setTyped] = useState(view.search);
  const settled = useSettled(typed.trim());
  const search = useEffectEvent(() => settled !== view.search && turnTo({ search: settled }));
  useEffect(() => void search(), [settled]);
  return [typed, setTyped] as const;
}

export function UnitList({ desk, page }: { desk: DeskState; page: ReviewPage }) {
  const { view, turnTo, drafts } = desk;
  const [typed, setTyped] = useSearch(desk);
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLOListElement>(null);
  useShortcuts({ '/': () => field.current?.focus() });

  // Not scrollIntoView, which would move the page as well.
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[aria-current]');
    if (current) list.current!.scrollTop = current.offsetTop - list.current!.clientHeight / 2;
  }, [desk.unit]);

  function show(which: typeof view.show) {
    setTyped('');
    turnTo({ show: which, search: '' });
  }

  return (
    <nav className="index stack" aria-label={words.passages}>
      <Segments
        label={t.jobs.filter}
        options={words.show}
        value={view.search ? 'all' : view.show}
        onChange={show}
      />
      <Search ref={field} label={words.search} value={typed} onChange={setTyped} />
      {page.units.length > 0 && (
        <ol ref={list} className="card rows">
          {page.units.map((unit) => {
            const current = unit.index === desk.unit?.index;
            return (
              <li key={unit.index}>
                <button
                  aria-current={current || undefined}
                  tabIndex={current ? 0 : -1}
                  onClick={() => desk.open(unit)}
                >
                  <small className="row spread muted">
                    {words.place(unit.index, unit.start)}
                    <Standing unit={unit} draft={drafts.of(unit)} />
                  </small>
                  <span className="excerpt" dir="auto" lang={page.from}>
                    {plainText(unit.source, unit.shown).slice(0, 120)}
                  </span>
                </button>
              </li>
            );
          })}
        </ol>
      )}
      <OffsetPager
        offset={view.offset}
        size={PAGE}
        more={page.next !== null}
        onChange={(offset) => turnTo({ offset })}
      />
    </nav>
  );
}
