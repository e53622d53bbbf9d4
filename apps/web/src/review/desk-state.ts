import type { ReviewUnit } from '#contracts';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { place } from '../state/route.js';
import { Drafts } from './drafts.js';

export const PAGE = 50;
const OTHER_REVIEWERS_MS = 8000;

export interface View {
  show: 'flagged' | 'all';
  search: string;
  offset: number;
  /** The index of the unit to open once the page has loaded, or which end to start from. */
  unit?: number | 'first' | 'last' | undefined;
}

function viewInAddress(): View {
  const saved = place.read();
  return {
    show: saved.get('show') === 'all' ? 'all' : 'flagged',
    search: saved.get('search') ?? '',
    offset: Number(saved.get('offset')) || 0,
    unit: saved.has('unit') ? Number(saved.get('unit')) : undefined,
  };
}

function unitToOpen(units: ReviewUnit[], wanted: View['unit']): ReviewUnit | undefined {
  if (wanted === 'first' || wanted === 'last') return units.at(wanted === 'first' ? 0 : -1);
  return (
    units.find(({ index }) => index === wanted) ??
    units.find(({ flagged, edit }) => flagged && !edit) ??
    units[0]
  );
}

export type DeskState = ReturnType<typeof useDeskState>;

/** Which page of units is listed, which unit is open, and the reviewer's drafts. */
export function useDeskState(id: string, language: string) {
  const [view, setView] = useState(viewInAddress);
  const { show, search, offset } = view;
  const review = api.review(id, language);
  const query = { show: search ? undefined : show, search: search || undefined, offset, limit: PAGE };
  const page = useLoaded(
    () => review.page(query),
    [query],
    () => OTHER_REVIEWERS_MS,
  );
  const [drafts] = useState(() => new Drafts(review, `dragoman.drafts/${id}/${language}`, page.reload));
  useSyncExternalStore(drafts.subscribe, drafts.all);

  // The open unit is kept as it was when opened, so a refresh can neither swap it nor hide a conflict.
  const [unit, open] = useState<ReviewUnit>();
  const units = page.data?.units ?? [];
  if (!unit && page.current && units.length > 0) open(unitToOpen(units, view.unit));

  useEffect(() => {
    place.write({ show, search, offset: String(offset), ...(unit && { unit: String(unit.index) }) });
  }, [show, search, offset, unit]);

  useEffect(() => {
    const flush = () => void drafts.flush();
    flush();
    addEventListener('online', flush);
    return () => removeEventListener('online', flush);
  }, [drafts]);

  function turnTo(change: Partial<View>) {
    setView({ ...view, offset: 0, unit: undefined, ...change });
    open(undefined);
  }

  /** The move to a neighbour, on this page or the one beside it. Undefined at either end. */
  function step(direction: 1 | -1): (() => void) | undefined {
    if (!unit) return undefined;
    const neighbour =
      direction > 0
        ? units.find(({ index }) => index > unit.index)
        : units.findLast(({ index }) => index < unit.index);
    if (neighbour) return () => open(neighbour);
    const more = direction > 0 ? page.data?.next : offset;
    return more
      ? () =>
          turnTo({ offset: Math.max(0, offset + direction * PAGE), unit: direction > 0 ? 'first' : 'last' })
      : undefined;
  }

  return { view, page, drafts, unit, open, turnTo, next: step(1), previous: step(-1) };
}
