import type { JobView } from '#contracts';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { api } from '../api.js';
import { useLoaded, type Loaded } from './loaded.js';

const LOOK_AGAIN_MS = 5000;

function onVisibilityChange(listener: () => void) {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** A job as it changes. Browsers allow six connections to a host, so a tab that is out of view holds no stream. */
export function useLiveJob(id: string): Loaded<JobView> {
  const loaded = useLoaded(
    () => api.job(id),
    [id],
    (job) => (job?.status === 'running' ? 0 : LOOK_AGAIN_MS),
  );
  const { data, reload } = loaded;
  const hidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const [streamed, setStreamed] = useState<{ job: JobView; after: JobView }>();

  useEffect(() => {
    if (hidden || data?.status !== 'running') return () => undefined;
    const left = new AbortController();
    let retry: number | undefined;
    api
      .watch(id, (job) => setStreamed({ job, after: data }), left.signal)
      .then(reload, () => {
        if (!left.signal.aborted) retry = window.setTimeout(reload, LOOK_AGAIN_MS);
      });
    return () => {
      clearTimeout(retry);
      left.abort();
    };
  }, [id, data, hidden, reload]);

  return { ...loaded, data: streamed && streamed.after === data ? streamed.job : data };
}
