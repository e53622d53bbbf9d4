import { useEffect, useEffectEvent } from 'react';
import { t } from '../strings.js';
import { Dialog } from '../ui/dialog.js';

/** By `KeyboardEvent.key` in lower case, with `mod+` for Ctrl or ⌘. */
export type Shortcuts = Record<string, (() => void) | undefined>;

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** Plain keys are left alone while a person types. */
export function useShortcuts(shortcuts: Shortcuts): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.altKey || event.isComposing || document.querySelector('dialog[open]')) return;
    const modified = event.ctrlKey || event.metaKey;
    const typing = (event.target as Element).matches('textarea, select, input:not([type=radio])');
    if (typing && !modified && event.key !== 'Escape') return;
    const act = shortcuts[`${modified ? 'mod+' : ''}${event.key.toLowerCase()}`];
    if (!act) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

export function ShortcutHelp({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t.review.shortcuts} onClose={onClose}>
      <dl className="shortcuts">
        {t.review.keys(MODIFIER).map(([keys, meaning]) => (
          <div key={keys} className="row spread">
            <dt>{meaning}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
