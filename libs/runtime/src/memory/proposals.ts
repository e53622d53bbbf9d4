import type { Proposal, TermStatus } from '#contracts';
import { json, type Sql } from '../database/database.js';
import { AS_PAIR, IN_SCOPE, PAIR_COLUMNS, scopeKey, type PairScope, type ProjectScope } from './scope.js';

const PROPOSAL = `body || ${AS_PAIR} || jsonb_build_object('status', status) as proposal`;

export async function listProposals(sql: Sql, scope: ProjectScope, status?: TermStatus): Promise<Proposal[]> {
  const rows = await sql.query<{ proposal: Proposal }>(
    `select ${PROPOSAL} from proposals where ${IN_SCOPE} and ($5::text is null or status = $5) order by id`,
    [...scopeKey(scope), status ?? null],
  );
  return rows.map(({ proposal }) => proposal);
}

/** One that a person has settled stays as they left it. */
export async function propose(
  tx: Sql,
  scope: PairScope,
  proposals: readonly Omit<Proposal, 'from' | 'to' | 'status'>[],
) {
  if (proposals.length === 0) return;
  await tx.query(
    `insert into proposals (${PAIR_COLUMNS}, id, body) select $1, $2, $3, $4, body ->> 'id', body from jsonb_array_elements($5::jsonb) body
     on conflict (tenant, project, id) do update set body = excluded.body where proposals.status = 'pending'`,
    [...scopeKey(scope), json(proposals)],
  );
}

export async function settleProposal(
  tx: Sql,
  { tenant, project }: ProjectScope,
  id: string,
  status: TermStatus,
) {
  const [row] = await tx.query<{ proposal: Proposal }>(
    `update proposals set status = $4, updated_at = now() where tenant = $1 and project = $2 and id = $3 returning ${PROPOSAL}`,
    [tenant, project, id, status],
  );
  return row?.proposal;
}
