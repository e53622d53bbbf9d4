import { BadInput } from '#contracts';
import type { Usage } from '#providers';
import type { LimitOptions } from './adaptive-limit.js';

/** One call to an outside engine. */
export interface Order<Reply> {
  stage: string;
  prompt?: string;
  operation: string;
  engine: string;
  model: string;
  /** Calls to one server and model share a lane. */
  server?: string;
  limit: LimitOptions;
  /** They rotate, and `send` is given one. */
  keys?: readonly string[];
  peakHours?: readonly string[] | undefined;
  /** All that decides the reply. Its hash is the reply's name in the store. */
  request: unknown;
  /** Another number asks the same thing anew, so that a bad reply never answers its own retry. */
  attempt: number;
  /** US dollars; 0 where the price is not known. */
  worstCase: number;
  tokens?: number;
  timeoutMs: number;
  /** The job can do without it, so an account with no credit fails the call instead of pausing the job. */
  dispensable?: boolean;
  /** What a replay takes for the reply if none is stored. Without it, a replay makes the call, which must be free. */
  unbought?: Reply;
  send(
    signal: AbortSignal,
    key: string | undefined,
  ): Promise<{ reply: Reply; usd: number | null; usage?: Usage }>;
}

/** Nothing has ever answered at the provider's address. */
export class NobodyThere extends BadInput {}
