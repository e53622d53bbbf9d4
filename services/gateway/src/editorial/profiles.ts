import type { Profile } from '#contracts';
import { findProfile, flattenProfile, READY_PROFILES } from '#planning';
import { Database, json, type ProjectScope } from '#runtime';
import { Injectable } from '@nestjs/common';

/** The profiles that a project keeps on the server, and the ready ones. */
@Injectable()
export class Profiles {
  constructor(private readonly database: Database) {}

  async list({ tenant, project }: ProjectScope) {
    const stored = await this.database.query<{ name: string; description: string | null; ready: boolean }>(
      "select name, body ->> 'description' as description, false as ready from profiles where tenant = $1 and project = $2 order by name",
      [tenant, project],
    );
    const ready = Object.entries(READY_PROFILES).map(([name, { description = null }]) => ({
      name,
      description,
      ready: true,
    }));
    return [...stored, ...ready.filter(({ name }) => !stored.some((each) => each.name === name))];
  }

  get(scope: ProjectScope, name: string): Promise<Profile> {
    return findProfile(name, (each) => this.stored(scope, each));
  }

  flatten(scope: ProjectScope, profile: Profile): Promise<Profile> {
    return flattenProfile(profile, (name) => this.stored(scope, name));
  }

  async save({ tenant, project }: ProjectScope, name: string, profile: Profile): Promise<void> {
    await this.database.query(
      `insert into profiles (tenant, project, name, body) values ($1, $2, $3, $4::jsonb)
       on conflict (tenant, project, name) do update set body = excluded.body`,
      [tenant, project, name, json(profile)],
    );
  }

  async remove({ tenant, project }: ProjectScope, name: string): Promise<number> {
    return (
      await this.database.query(
        'delete from profiles where tenant = $1 and project = $2 and name = $3 returning 1',
        [tenant, project, name],
      )
    ).length;
  }

  private async stored({ tenant, project }: ProjectScope, name: string): Promise<Profile | undefined> {
    const [row] = await this.database.query<{ body: Profile }>(
      'select body from profiles where tenant = $1 and project = $2 and name = $3',
      [tenant, project, name],
    );
    return row?.body;
  }
}
