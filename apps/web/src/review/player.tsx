import { useEffect, useRef, useState } from 'react';
import { t } from '../strings.js';
import { Icon } from '../ui/icon.js';
import { Notice } from '../ui/notice.js';
import { useShortcuts } from './shortcuts.js';

/** Stands at the cue's start, and plays to its end when asked. Times are in milliseconds. */
export function Player({ url, start = 0, end = Infinity }: { url: string; start?: number; end?: number }) {
  const media = useRef<HTMLVideoElement>(null);
  const stopAt = useRef(Infinity);
  const [kind, setKind] = useState<'sound' | 'picture' | 'unplayable'>('sound');

  useEffect(() => {
    if (!media.current) return;
    media.current.currentTime = start / 1000;
    if (stopAt.current !== Infinity) stopAt.current = end / 1000;
  }, [start, end]);

  function playCue() {
    if (!media.current) return;
    media.current.currentTime = start / 1000;
    stopAt.current = end / 1000;
    // It fails when a pause interrupts it, or for a reason that `onError` shows.
    media.current.play().catch(() => undefined);
  }
  useShortcuts({ l: playCue });

  if (kind === 'unplayable') return <Notice>{t.review.cannotPlay}</Notice>;
  return (
    <div className="row recording">
      <video
        ref={media}
        className={`player ${kind}`}
        src={url}
        aria-label={t.review.player}
        controls
        playsInline
        preload="metadata"
        onLoadedMetadata={({ currentTarget }) => setKind(currentTarget.videoWidth > 0 ? 'picture' : 'sound')}
        onError={() => setKind('unplayable')}
        onTimeUpdate={({ currentTarget }) =>
          currentTarget.currentTime >= stopAt.current && currentTarget.pause()
        }
        onPause={() => (stopAt.current = Infinity)}
      />
      <button onClick={playCue}>
        <Icon name="play" />
        {t.review.play}
        <kbd>L</kbd>
      </button>
    </div>
  );
}
