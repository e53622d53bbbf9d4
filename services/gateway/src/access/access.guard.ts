import { roleAllows } from '#contracts';
import { isLoopback } from '#providers';
import { Host } from '#runtime';
import { ForbiddenException, Injectable, UnauthorizedException } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { CallerRequest } from '../http/caller.js';
import { Limits, tooLarge } from '../http/limits.js';
import { publicUrl } from '../http/public-url.js';
import { specOf } from '../http/route.js';
import { Callers } from './callers.js';
import { Keys } from './keys.js';

/** A proxy reaches loopback too, and so does a web page, directly or by a name that it has made to point there. */
function isFromThisMachine({ headers }: FastifyRequest): boolean {
  const own = `http://${headers.host}`;
  const proxied = headers.forwarded ?? headers['x-forwarded-for'] ?? headers['x-forwarded-host'];
  return (
    !proxied && URL.canParse(own) && isLoopback(new URL(own).hostname) && (headers.origin ?? own) === own
  );
}

/** A browser sends its cookie with another site's request too, but says whose request it is. */
function isForged({ method, headers }: FastifyRequest, base: URL | undefined): boolean {
  const { origin, host, 'sec-fetch-site': site } = headers;
  if (method === 'GET' || method === 'HEAD') return false;
  if (site) return site !== 'same-origin';
  if (!origin || origin === base?.origin) return false;
  return !URL.canParse(origin) || ![host, headers['x-forwarded-host']].includes(new URL(origin).host);
}

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly host: Host,
    private readonly callers: Callers,
    private readonly keys: Keys,
    private readonly limits: Limits,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (context.getType() !== 'http') return true;
    const request = context.switchToHttp().getRequest<CallerRequest>();
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    void reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    if (!this.callers.isOwner(request)) await this.checkSender(request);
    const { role } = specOf(context.getHandler())!;
    // Probes must answer while the database is away, so an open route looks nobody up.
    if (role === 'anyone') return true;

    const caller = (request.caller = await this.callers.of(request));
    if (!caller?.owner) this.limits.countRequest(caller?.key ?? request.ip);
    if (!caller) {
      throw new UnauthorizedException(
        'This needs a valid key; sign in, set DRAGOMAN_API_KEY, or send "Authorization: Bearer KEY".',
      );
    }
    if (!roleAllows(caller.role, role))
      throw new ForbiddenException(`This needs the role ${role}, and your key has ${caller.role}.`);
    if (Number(request.headers['content-length']) > this.limits.largestUpload) throw tooLarge();
    return true;
  }

  private async checkSender(request: FastifyRequest): Promise<void> {
    if (this.host.transient)
      throw new UnauthorizedException('This gateway serves only the command that started it.');
    if (!isFromThisMachine(request) && !(await this.keys.exist())) {
      throw new ForbiddenException(
        'Until a key exists, this gateway answers only on loopback, and only to its own pages; make one with "dragoman keys create".',
      );
    }
    if (isForged(request, publicUrl(this.host.settings)))
      throw new ForbiddenException("This gateway takes no changes from another site's pages.");
  }
}
