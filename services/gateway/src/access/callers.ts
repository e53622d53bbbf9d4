import { SETTINGS_HEADER, type Settings } from '#contracts';
import { Host, sha256 } from '#runtime';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { DEFAULT_TENANT, type Caller } from '../http/caller.js';
import { sessionIn } from './cookie.js';
import { Keys } from './keys.js';

const LOCAL_USER = { tenant: DEFAULT_TENANT, name: 'the local user', role: 'admin' } as const;

const bearerOf = ({ headers }: FastifyRequest) => /^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

/** Who sent a request. */
@Injectable()
export class Callers {
  constructor(
    private readonly host: Host,
    private readonly keys: Keys,
  ) {}

  isOwner(request: FastifyRequest): boolean {
    return sha256(bearerOf(request) ?? '') === sha256(this.host.token);
  }

  /** Undefined if a key is needed and they have no good one. */
  async of(request: FastifyRequest): Promise<Caller | undefined> {
    if (this.isOwner(request)) return { ...LOCAL_USER, owner: true, settings: this.ownersSettings(request) };
    const { settings } = this.host;
    if (!(await this.keys.exist())) return { ...LOCAL_USER, owner: false, settings };
    const bearer = bearerOf(request);
    const secret = bearer ?? sessionIn(request);
    const key = secret ? await this.keys.find(bearer ? 'key' : 'session', secret) : undefined;
    return key && { tenant: key.tenant, name: key.name, role: key.role, key: key.id, owner: false, settings };
  }

  /** A server's keys serve its owner's commands too; one command's keys do not serve another's. */
  private ownersSettings({ headers }: FastifyRequest): Settings {
    const lent = headers[SETTINGS_HEADER];
    if (typeof lent !== 'string') return this.host.settings;
    const own = JSON.parse(Buffer.from(lent, 'base64').toString()) as Settings;
    return this.host.transient ? own : { ...this.host.settings, ...own };
  }
}
