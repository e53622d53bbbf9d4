import type { JobRequestInput, PreviewView } from '#contracts';
import { useEffect, useState } from 'react';
import { api, named } from '../api.js';

export type Estimated = { preview?: PreviewView; error?: unknown };

const PAUSE_MS = 400;
const MOST_BYTES = 50_000_000;

/** An estimate means sending the file, which is not worth doing twice for a film. */
export const canEstimate = ({ size, type }: File) => size <= MOST_BYTES && !/^(audio|video)\//.test(type);

/** Each file's estimate, asked for one after another so that a whole season leaves connections free. */
export function useEstimates(files: File[], request: JobRequestInput | undefined): Map<File, Estimated> {
  const [estimates, setEstimates] = useState(new Map<File, Estimated>());
  useEffect(() => {
    const left = new AbortController();
    async function estimateAll() {
      for (const file of request ? files.filter(canEstimate) : []) {
        const estimated = await api.preview(named(file), request, left.signal).then(
          (preview) => ({ preview }),
          (error: unknown) => ({ error }),
        );
        if (left.signal.aborted) return;
        setEstimates((known) => new Map(known).set(file, estimated));
      }
    }
    const timer = setTimeout(() => void estimateAll(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      left.abort();
      setEstimates(new Map());
    };
  }, [files, request]);
  return estimates;
}
