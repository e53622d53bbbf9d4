import type { Sql } from '../database/database.js';
import { admit, monthOf, type Admission, type Call } from './ledger.js';
import type { ProviderLimits } from './limits.js';

const ADMISSION_LOCK = 0x61646d74;

export interface SharedLimits extends Omit<ProviderLimits, 'hours'> {
  overall?: number | undefined;
  stage?: number | undefined;
  monthlyBudget?: number | undefined;
}

interface Load {
  overall: number;
  stage: number;
  inFlight: number;
  requests: number;
  tokens: number;
  reserved: number;
  spent: number;
}

/** Admission under limits that all workers share. The ledger is the count, and one lock puts the workers in line. */
export async function admitWithin(
  tx: Sql,
  call: Call,
  limits: SharedLimits,
): Promise<Admission | 'full' | { monthSpent: number }> {
  await tx.query('select pg_advisory_xact_lock($1)', [ADMISSION_LOCK]);
  const byRate = (limits.requestsPerMinute ?? limits.tokensPerMinute) !== undefined;
  const [load] = await tx.query<Load>(
    `select * from (
       select count(*)::int as overall, count(*) filter (where stage = $1)::int as stage,
         count(*) filter (where engine = $2 and key_id = $3)::int as "inFlight",
         coalesce(sum(reserved) filter (where tenant = $4 and project = $5), 0)::float8 as reserved
       from calls where state = 'open'
     ) open, (
       select count(*)::int as requests, coalesce(sum(tokens), 0)::float8 as tokens
       from calls where $6 and started_at > now() - interval '1 minute' and engine = $2 and key_id = $3
     ) recent, (
       select coalesce(sum(usd), 0)::float8 as spent from monthly_spending where tenant = $4 and project = $5 and month = ${monthOf('now()')}
     ) month`,
    [call.stage, call.engine, call.keyId, call.job.tenant, call.job.project, byRate],
  );
  const { overall, stage, inFlight, requests, tokens, reserved, spent } = load!;
  if (call.reserved > 0 && spent + reserved + call.reserved > (limits.monthlyBudget ?? Infinity)) {
    return reserved > 0 ? 'wait' : { monthSpent: spent };
  }
  const reached = (count: number, limit = Infinity) => count >= limit;
  // A call that is larger than a minute's tokens goes when the minute is empty, or it never would.
  const overTokens = tokens > 0 && tokens + call.tokens > (limits.tokensPerMinute ?? Infinity);
  const full =
    reached(overall, limits.overall) || reached(stage, limits.stage) || reached(inFlight, limits.inFlight);
  return full || overTokens || reached(requests, limits.requestsPerMinute) ? 'full' : admit(tx, call);
}
