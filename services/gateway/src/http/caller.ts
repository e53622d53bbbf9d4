import type { KeyRole, Settings } from '#contracts';
import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export interface Caller {
  tenant: string;
  /** As decisions are signed. */
  name: string;
  role: KeyRole;
  /** The id of their key. The owner has none, nor has anyone while no key exists. */
  key?: string;
  /** The user whose data folder this is, calling from a command on this machine. */
  owner: boolean;
  /** The owner's own settings, or else the server's. */
  settings: Settings;
}

export type CallerRequest = FastifyRequest & { caller?: Caller | undefined };

export const DEFAULT_TENANT = 'default';

/** Undefined on a route that is open to anyone. */
export const Calling = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<CallerRequest>().caller,
);
