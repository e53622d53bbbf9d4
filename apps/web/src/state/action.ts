import { useState } from 'react';

export interface Action {
  busy: boolean;
  error: unknown;
  /** What the work said of its outcome, if it returned a sentence. */
  outcome: string | undefined;
  run: (work: () => Promise<unknown>) => void;
}

/** Runs what a person asked for, one thing at a time, and calls `after` when it has succeeded. */
export function useAction(after?: () => void): Action {
  const [state, setState] = useState<{ busy?: boolean; error?: unknown; outcome?: string }>({});
  function run(work: () => Promise<unknown>) {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      (result) => {
        setState(typeof result === 'string' ? { outcome: result } : {});
        after?.();
      },
      (error: unknown) => setState({ error }),
    );
  }
  return { busy: state.busy === true, error: state.error, outcome: state.outcome, run };
}
