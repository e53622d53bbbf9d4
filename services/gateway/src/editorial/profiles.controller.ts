import { countSchema, nameSchema, parseInput, profileSchema, type Profile } from '#contracts';
import { Body, Controller, Param } from '@nestjs/common';
import * as z from 'zod';
import { Decisions } from '../access/decisions.js';
import { Calling, type Caller } from '../http/caller.js';
import { Route } from '../http/route.js';
import { Profiles } from './profiles.js';
import { scopeOf } from './scope.js';

type Named = { project: string; name: string };

const profileList = z.object({
  profiles: z.array(z.object({ name: z.string(), description: z.string().nullable(), ready: z.boolean() })),
});

@Controller()
export class ProfilesController {
  constructor(
    private readonly profiles: Profiles,
    private readonly decisions: Decisions,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/profiles',
    summary: 'List profiles',
    role: 'submit',
    response: profileList,
  })
  async list(@Calling() caller: Caller, @Param('project') project: string) {
    return { profiles: await this.profiles.list(scopeOf(caller, project)) };
  }

  @Route({
    method: 'GET',
    path: '/v1/projects/:project/profiles/:name',
    summary: 'Show a profile',
    role: 'submit',
    response: profileSchema,
  })
  get(@Calling() caller: Caller, @Param() { project, name }: Named): Promise<Profile> {
    return this.profiles.get(scopeOf(caller, project), name);
  }

  @Route({
    method: 'PUT',
    path: '/v1/projects/:project/profiles/:name',
    summary: 'Keep a profile in the project',
    role: 'review',
    body: profileSchema,
    response: profileSchema,
  })
  async save(
    @Calling() caller: Caller,
    @Param() { project, name }: Named,
    @Body() body: unknown,
  ): Promise<Profile> {
    const profile = parseInput(profileSchema, body);
    await this.profiles.save(
      scopeOf(caller, project),
      parseInput(z.object({ name: nameSchema }), { name }).name,
      profile,
    );
    await this.decisions.record(caller, 'save-profile', { project }, { name });
    return profile;
  }

  @Route({
    method: 'DELETE',
    path: '/v1/projects/:project/profiles/:name',
    summary: 'Remove a profile',
    role: 'review',
    response: countSchema,
  })
  async remove(@Calling() caller: Caller, @Param() { project, name }: Named): Promise<{ count: number }> {
    const count = await this.profiles.remove(scopeOf(caller, project), name);
    if (count > 0) await this.decisions.record(caller, 'remove-profile', { project }, { name });
    return { count };
  }
}
