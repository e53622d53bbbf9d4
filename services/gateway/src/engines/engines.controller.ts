import { engineSchema, engineTestRequestSchema, engineTestSchema } from '#contracts';
import type { Engine, EngineTest, EngineTestRequest } from '#contracts';
import { Controller } from '@nestjs/common';
import * as z from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { Parsed, Route } from '../http/route.js';

@Controller()
export class EnginesController {
  @Route({
    method: 'GET',
    path: '/v1/engines',
    summary: 'Which engines are ready',
    role: 'submit',
    response: z.object({ engines: z.array(engineSchema) }),
  })
  async list(@Calling() { settings }: Caller): Promise<{ engines: Engine[] }> {
    return { engines: await (await import('./readiness.js')).enginesOf(settings) };
  }

  @Route({
    method: 'POST',
    path: '/v1/engines/test',
    summary: 'Make one small call to an engine',
    role: 'admin',
    body: engineTestRequestSchema,
    response: engineTestSchema,
  })
  async test(@Calling() { settings }: Caller, @Parsed('body') asked: EngineTestRequest): Promise<EngineTest> {
    return (await import('./trial.js')).tryEngine(asked, settings);
  }
}
