import { nameSchema, parseInput, profileSchema, type Profile } from '#contracts';
import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { z } from 'zod';
import { Calling, type Caller } from '../http/caller.js';
import { Profiles } from './profiles.js';
import { scopeOf } from './scope.js';

type Named = { project: string; name: string };

@Controller('v1/projects/:project/profiles')
export class ProfilesController {
  constructor(private readonly profiles: Profiles) {}

  @Get()
  async list(@Calling() caller: Caller, @Param('project') project: string) {
    return { profiles: await this.profiles.list(scopeOf(caller, project)) };
  }

  @Get(':name')
  get(@Calling() caller: Caller, @Param() { project, name }: Named): Promise<Profile> {
    return this.profiles.get(scopeOf(caller, project), name);
  }

  @Put(':name')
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
    return profile;
  }

  @Delete(':name')
  async remove(@Calling() caller: Caller, @Param() { project, name }: Named): Promise<{ count: number }> {
    return { count: await this.profiles.remove(scopeOf(caller, project), name) };
  }
}
