import { ApiError, type ReviewClient } from '#client';
import type { CheckedEdit, ReviewUnit } from '#contracts';
import { withStorage } from '../state/preference.js';

/** A unit's text as this reviewer has it. */
export interface Draft {
  text: string;
  heard: string;
  /** The saved edit that the text started from. The gateway refuses a save if there is a later one. */
  base: CheckedEdit | null;
  unsaved: boolean;
  /** Another reviewer's edit, which this reviewer has to take or replace. */
  theirs?: CheckedEdit | undefined;
  error?: unknown;
}

const TYPING_PAUSE_MS = 300;

const draftOf = (edit: CheckedEdit): Draft => ({
  text: edit.text,
  heard: edit.heard ?? '',
  base: edit,
  unsaved: false,
});
const revisionOf = (edit: CheckedEdit | null) => edit?.revision ?? 0;

/**
 * Saves each change, one request at a time, whichever unit is on screen by then.
 * What the gateway does not have yet stays in the tab's storage, and is sent after a reload.
 */
export class Drafts {
  private drafts: ReadonlyMap<number, Draft>;
  private readonly listeners = new Set<() => void>();
  private queue = Promise.resolve();
  private timer: number | undefined;

  constructor(
    private readonly review: ReviewClient,
    private readonly storageKey: string,
    private readonly onSaved: () => void,
  ) {
    const stored = withStorage(
      () => JSON.parse(sessionStorage.getItem(storageKey) ?? '[]') as [number, Draft][],
    );
    this.drafts = new Map(stored);
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly all = () => this.drafts;

  of(unit: ReviewUnit): Draft {
    const own = this.drafts.get(unit.index);
    if (own && (own.unsaved || revisionOf(own.base) >= revisionOf(unit.edit))) return own;
    return unit.edit ? draftOf(unit.edit) : { text: unit.text, heard: '', base: null, unsaved: false };
  }

  change(unit: ReviewUnit, change: Partial<Pick<Draft, 'text' | 'heard'>>): void {
    this.set(unit.index, { ...this.of(unit), ...change, unsaved: true });
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.flush(), TYPING_PAUSE_MS);
  }

  resolve(unit: ReviewUnit, keep: 'mine' | 'theirs'): void {
    const { theirs, ...mine } = this.of(unit);
    if (theirs) this.set(unit.index, keep === 'theirs' ? draftOf(theirs) : { ...mine, base: theirs });
    void this.flush();
  }

  /** Settles once every change so far has been saved or refused. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    return (this.queue = this.queue.then(async () => {
      for (const index of this.drafts.keys()) await this.save(index);
    }));
  }

  private async save(index: number): Promise<void> {
    const { text, heard, base, unsaved, theirs } = this.drafts.get(index)!;
    if (!unsaved || theirs) return;
    let saved: CheckedEdit;
    try {
      saved = await this.review.save(index, {
        text,
        heard: heard.trim() || undefined,
        revision: revisionOf(base),
      });
    } catch (error) {
      const other = error instanceof ApiError ? error.edit : undefined;
      // The same words are no conflict: most often they are this tab's own, whose answer was lost.
      if (other?.text !== text || (other.heard ?? '') !== heard.trim())
        return this.set(index, {
          ...this.drafts.get(index)!,
          theirs: other,
          error: other ? undefined : error,
        });
      saved = other;
    }
    const now = this.drafts.get(index)!;
    this.set(index, {
      ...now,
      base: saved,
      error: undefined,
      unsaved: now.text !== text || now.heard !== heard,
    });
    this.onSaved();
  }

  private set(index: number, draft: Draft): void {
    this.drafts = new Map(this.drafts).set(index, draft);
    const unsaved = [...this.drafts]
      .filter(([, each]) => each.unsaved)
      .map(([key, each]) => [key, { ...each, error: undefined }]);
    withStorage(() => sessionStorage.setItem(this.storageKey, JSON.stringify(unsaved)));
    for (const listener of this.listeners) listener();
  }
}
