import { keyRequestSchema, keySchema, newKeySchema, type Key, type NewKey } from '#contracts';
import { Controller, ForbiddenException, NotFoundException, Param } from '@nestjs/common';
import * as z from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { Parsed, Route, type Output } from '../http/route.js';
import { Decisions } from './decisions.js';
import { isOperator, Keys, OPERATOR_KEY } from './keys.js';

/** The tenant whose keys a caller manages. The operator manages all. */
const reachOf = (caller: Caller) => (isOperator(caller) ? null : caller.tenant);

@Controller()
export class KeysController {
  constructor(
    private readonly keys: Keys,
    private readonly decisions: Decisions,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/keys',
    summary: 'List keys',
    role: 'admin',
    response: z.object({ keys: z.array(keySchema) }),
  })
  async list(@Calling() caller: Caller): Promise<{ keys: Key[] }> {
    return { keys: await this.keys.list(reachOf(caller)) };
  }

  @Route({
    method: 'POST',
    path: '/v1/keys',
    summary: 'Make a key',
    role: 'admin',
    body: keyRequestSchema,
    response: newKeySchema,
    status: 201,
  })
  async create(
    @Calling() caller: Caller,
    @Parsed('body') asked: Output<typeof keyRequestSchema>,
  ): Promise<NewKey> {
    const { name, role, tenant = caller.tenant } = asked;
    if (tenant !== (reachOf(caller) ?? tenant))
      throw new ForbiddenException('Only the operator makes keys for another tenant.');
    const made = await this.keys.create({ name, role, tenant });
    await this.decisions.record({ ...caller, tenant }, 'create-key', {}, { id: made.id, name, role });
    return made;
  }

  @Route({
    method: 'DELETE',
    path: '/v1/keys/:key',
    summary: 'Revoke a key by its id, and end its sessions',
    role: 'admin',
    response: keySchema,
  })
  async revoke(@Calling() caller: Caller, @Param('key') id: string): Promise<Key> {
    if (id === OPERATOR_KEY && !isOperator(caller))
      throw new ForbiddenException('Only the operator revokes that key.');
    const key = await this.keys.revoke(reachOf(caller), id);
    if (!key) throw new NotFoundException('No key has that id; "dragoman keys list" shows them.');
    await this.decisions.record({ ...caller, tenant: key.tenant }, 'revoke-key', {}, { id, name: key.name });
    return key;
  }
}
