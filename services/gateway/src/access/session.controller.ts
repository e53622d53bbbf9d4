import { sessionSchema, signInSchema, type SessionView } from '#contracts';
import { Controller, Req, Res, UnauthorizedException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Limits } from '../http/limits.js';
import { Parsed, Route } from '../http/route.js';
import { Callers } from './callers.js';
import { sessionIn, setSession } from './cookie.js';
import { Keys, SESSION_SECONDS } from './keys.js';

const SESSION = { path: '/v1/session', role: 'anyone', response: sessionSchema } as const;

@Controller()
export class SessionController {
  constructor(
    private readonly keys: Keys,
    private readonly callers: Callers,
    private readonly limits: Limits,
  ) {}

  @Route({ ...SESSION, method: 'GET', summary: 'Who am I, and is a key needed?' })
  async show(@Req() request: FastifyRequest): Promise<SessionView> {
    this.limits.countRequest(request.ip);
    return this.viewOf(await this.callers.of(request));
  }

  @Route({ ...SESSION, method: 'POST', summary: 'Sign in with a key, for a cookie', body: signInSchema })
  async signIn(
    @Parsed('body') { key }: { key: string },
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SessionView> {
    this.limits.countRequest(reply.request.ip);
    const holder = await this.keys.find('key', key);
    if (!holder)
      throw new UnauthorizedException('That key is unknown or revoked; check it, or ask for another.');
    setSession(reply, await this.keys.openSession(key), SESSION_SECONDS);
    return this.viewOf(holder);
  }

  @Route({ ...SESSION, method: 'DELETE', summary: 'Sign out' })
  async signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<SessionView> {
    this.limits.countRequest(reply.request.ip);
    const secret = sessionIn(reply.request);
    if (secret) await this.keys.closeSession(secret);
    setSession(reply, '', 0);
    return this.viewOf(undefined);
  }

  private async viewOf(user: SessionView['user'] | undefined): Promise<SessionView> {
    return {
      keyNeeded: await this.keys.exist(),
      user: user ? { name: user.name, tenant: user.tenant, role: user.role } : null,
    };
  }
}
