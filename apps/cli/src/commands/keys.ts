import { keyRequestSchema, parseInput } from '#contracts';
import type { Action } from '../context.js';
import { say, table } from '../terminal.js';

export const list: Action = async (context) => {
  const result = await context.session().call((client) => client.keys());
  const rows = result.keys.map(({ id, name, tenant, role, createdAt, revokedAt }) => [
    id,
    name,
    tenant,
    role,
    createdAt.slice(0, 10),
    revokedAt?.slice(0, 10) ?? '',
  ]);
  context.result(result, () =>
    rows.length > 0
      ? table([['ID', 'NAME', 'TENANT', 'ROLE', 'MADE', 'REVOKED'], ...rows])
      : 'No keys yet, so the gateway answers only on this machine.',
  );
};

export const create: Action = async (context) => {
  const role = context.flags.role?.toString().toLowerCase() ?? 'submit';
  const asked = parseInput(keyRequestSchema, {
    name: context.args[0] ?? role,
    role,
    tenant: context.flags.tenant,
  });
  const made = await context.session().call((client) => client.createKey(asked));
  say(
    `Key ${made.id} (${made.name}) has the role ${role} in the tenant ${made.tenant}. It is shown only this once:`,
  );
  context.result(made, () => made.key);
};

export const revoke: Action = async (context) => {
  const key = await context.session().call((client) => client.revokeKey(context.args[0]!));
  context.result(key, () => `Key ${key.id} (${key.name}) is revoked.`);
};
