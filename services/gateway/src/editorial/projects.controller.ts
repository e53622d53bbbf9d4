import { projectListSchema, type ProjectList } from '#contracts';
import { Database } from '#runtime';
import { Controller } from '@nestjs/common';
import { Calling, type Caller } from '../http/caller.js';
import { Route } from '../http/route.js';

@Controller()
export class ProjectsController {
  constructor(private readonly database: Database) {}

  @Route({
    method: 'GET',
    path: '/v1/projects',
    summary: 'List the projects that hold anything',
    role: 'submit',
    response: projectListSchema,
  })
  async list(@Calling() { tenant }: Caller): Promise<ProjectList> {
    const projects = await this.database.query<ProjectList['projects'][number]>(
      // Memory can be huge, so its index is entered once for each project.
      `with recursive remembering (project) as (
         select min(project) from memory where tenant = $1
         union select (select min(project) from memory where tenant = $1 and project > last.project) from remembering last
       ) select project as name, sum(jobs)::int as jobs from (
         select project, count(*) as jobs from jobs where tenant = $1 group by project
         union select distinct project, 0 from terms where tenant = $1
         union select project, 0 from remembering where project is not null
         union select distinct project, 0 from profiles where tenant = $1
         union select 'default', 0
       ) named group by project order by project`,
      [tenant],
    );
    return { projects };
  }
}
