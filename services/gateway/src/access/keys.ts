import { BadInput, type Key, type KeyRole, type NewKey } from '#contracts';
import { Database, sha256 } from '#runtime';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { randomBytes } from 'node:crypto';
import { DEFAULT_TENANT } from '../http/caller.js';
import type { Caller } from '../http/caller.js';

/** How long another gateway may go on taking a key that has been revoked. */
export const KEY_CACHE_MS = 1000;
export const SESSION_SECONDS = 30 * 24 * 3600;
/** The id of the key in DRAGOMAN_ADMIN_KEY. */
export const OPERATOR_KEY = 'operator';
export const isOperator = ({ owner, key }: Caller) => owner || key === OPERATOR_KEY;
const SHORTEST_KEY = 20;

const KEY = 'id, name, tenant, role, to_json(created_at) as "createdAt", to_json(revoked_at) as "revokedAt"';
const HOLDERS = {
  key: `select ${KEY} from keys where hash = $1 and revoked_at is null`,
  session: `select ${KEY} from keys where revoked_at is null
    and hash = (select key_hash from sessions where hash = $1 and expires_at > now())`,
};

const newSecret = () => randomBytes(32).toString('base64url');

/** Keys and the sessions that they open. Both are random and long, so a plain hash protects them. */
@Injectable()
export class Keys {
  private anyExists = false;
  private readonly holders = new LRUCache<string, Key, string>({
    max: 1000,
    ttl: KEY_CACHE_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (entry, _, { context }) =>
      (await this.database.query<Key>(context, [entry.split(' ')[1]]))[0],
  });

  constructor(private readonly database: Database) {}

  /** Revoked ones count. */
  async exist(): Promise<boolean> {
    if (!this.anyExists && (await this.database.query('select 1 from keys limit 1')).length > 0)
      this.anyExists = true;
    return this.anyExists;
  }

  /** Undefined unless the secret is good now. */
  find(kind: keyof typeof HOLDERS, secret: string): Promise<Key | undefined> {
    return this.holders.fetch(`${kind} ${sha256(secret)}`, { context: HOLDERS[kind] });
  }

  async create({ name, role, tenant }: { name: string; role: KeyRole; tenant: string }): Promise<NewKey> {
    const key = `dgm_${newSecret()}`;
    const [made] = await this.database.query<Key>(
      `insert into keys (id, hash, tenant, name, role) values ($1, $2, $3, $4, $5) returning ${KEY}`,
      [randomBytes(5).toString('hex'), sha256(key), tenant, name, role],
    );
    return { ...made!, key };
  }

  /** A new value replaces the old one. The same value, once revoked, stays so. */
  async adoptAdminKey(key: string): Promise<void> {
    if (key.length < SHORTEST_KEY || /[^\x21-\x7e]/.test(key))
      throw new BadInput(`DRAGOMAN_ADMIN_KEY must be ${SHORTEST_KEY} or more random letters and digits.`);
    await this.database.query(
      `insert into keys (id, hash, tenant, name, role) select $1, $2, $3, $1, 'admin'
       where not exists (select 1 from keys where hash = $2)
       on conflict (id) do update set hash = excluded.hash, created_at = now(), revoked_at = null`,
      [OPERATOR_KEY, sha256(key), DEFAULT_TENANT],
    );
  }

  /** Of one tenant, or of all. */
  list(tenant: string | null): Promise<Key[]> {
    return this.database.query(
      `select ${KEY} from keys where $1::text is null or tenant = $1 order by created_at`,
      [tenant],
    );
  }

  async revoke(tenant: string | null, id: string): Promise<Key | undefined> {
    const [key] = await this.database.query<Key>(
      `update keys set revoked_at = coalesce(revoked_at, now())
       where ($1::text is null or tenant = $1) and id = $2 returning ${KEY}`,
      [tenant, id],
    );
    this.holders.clear();
    return key;
  }

  /** Returns the secret for the cookie, which thus never holds the key. */
  async openSession(key: string): Promise<string> {
    const secret = newSecret();
    await this.database.query(
      `with expired as (delete from sessions where expires_at < now())
       insert into sessions (hash, key_hash, expires_at) values ($1, $2, now() + interval '${SESSION_SECONDS} seconds')`,
      [sha256(secret), sha256(key)],
    );
    return secret;
  }

  async closeSession(secret: string): Promise<void> {
    await this.database.query('delete from sessions where hash = $1', [sha256(secret)]);
    this.holders.delete(`session ${sha256(secret)}`);
  }
}
