import { SETTINGS_HEADER, type Settings } from '#contracts';
import { isLoopback } from '#providers';
import { Host, sha256 } from '#runtime';
import { createParamDecorator, ForbiddenException, Injectable, UnauthorizedException } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export interface Caller {
  tenant: string;
  /** As decisions are signed. */
  name: string;
  /** The user whose data folder this is, calling from a command on this machine. */
  owner: boolean;
  /** The owner's own settings, or else the server's. */
  settings: Settings;
}

type CallerRequest = FastifyRequest & { caller: Caller };

const DEFAULT_TENANT = 'default';

export const Calling = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<CallerRequest>().caller,
);

/** A web page can reach loopback too, directly or by a name that it has made to point there. */
function refuseForeignPages({ headers: { host = '', origin } }: FastifyRequest): void {
  const own = URL.canParse(`http://${host}`) && isLoopback(new URL(`http://${host}`).hostname);
  if (own && (origin === undefined || origin === `http://${host}`)) return;
  throw new ForbiddenException('This gateway answers only on loopback, and only to its own pages.');
}

@Injectable()
export class CallerGuard implements CanActivate {
  constructor(private readonly host: Host) {}

  canActivate(context: ExecutionContext): boolean {
    if (context.getType() !== 'http') return true;
    const request = context.switchToHttp().getRequest<CallerRequest>();
    refuseForeignPages(request);
    const owner = sha256(request.headers.authorization ?? '') === sha256(`Bearer ${this.host.token}`);
    if (this.host.transient && !owner)
      throw new UnauthorizedException('This gateway serves only the command that started it.');
    const lent = owner ? request.headers[SETTINGS_HEADER] : undefined;
    const own =
      typeof lent === 'string' ? (JSON.parse(Buffer.from(lent, 'base64').toString()) as Settings) : {};
    // A server's keys serve its owner's commands too; one command's keys do not serve another's.
    const settings = this.host.transient && lent ? own : { ...this.host.settings, ...own };
    request.caller = { tenant: DEFAULT_TENANT, name: 'the local user', owner, settings };
    return true;
  }
}
