import { outputOriginSchema } from '#contracts';
import { Database } from '#runtime';
import { Controller, NotFoundException, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Calling, type Caller } from '../http/caller.js';
import { ANY_FILE, Route } from '../http/route.js';
import { mediaTypeOf } from '../http/send-file.js';
import { JobControl } from './job-control.js';
import { JobFiles } from './job-files.js';

const RANGES = { Range: 'One range of bytes, for an answer of 206.' };

@Controller()
export class FilesController {
  constructor(
    private readonly database: Database,
    private readonly control: JobControl,
    private readonly files: JobFiles,
  ) {}

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/source',
    summary: 'Download or play the file that was uploaded',
    role: 'submit',
    headers: RANGES,
    response: ANY_FILE,
  })
  async source(@Calling() caller: Caller, @Param('id') id: string, @Res() reply: FastifyReply) {
    const { source } = await this.control.find(caller, id);
    await this.files.send(reply, { ...source, mediaType: await mediaTypeOf(source.name) });
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/outputs/:language',
    summary: 'Download the published translation',
    role: 'submit',
    headers: RANGES,
    response: ANY_FILE,
  })
  async output(
    @Calling() { tenant }: Caller,
    @Param('id') id: string,
    @Param('language') language: string,
    @Res() reply: FastifyReply,
  ) {
    const file = await this.files.find({ tenant, id }, language, { role: 'output' });
    if (!file) throw new NotFoundException(`Job "${id}" has published nothing in "${language}".`);
    await this.files.send(reply, file);
  }

  @Route({
    method: 'GET',
    path: '/v1/jobs/:id/files/:language/:name',
    summary: "Download one of a job's files",
    role: 'submit',
    headers: RANGES,
    response: ANY_FILE,
  })
  async file(
    @Calling() { tenant }: Caller,
    @Param() params: { id: string; language: string; name: string },
    @Res() reply: FastifyReply,
  ) {
    const { id, language, name } = params;
    const file = await this.files.find({ tenant, id }, language, { name });
    if (!file) throw new NotFoundException(`Job "${id}" has no file "${name}" in "${language}".`);
    await this.files.send(reply, file);
  }

  @Route({
    method: 'GET',
    path: '/v1/outputs/:sha256',
    summary: 'Whether a file is one that Dragoman wrote, and so may be replaced',
    role: 'submit',
    response: outputOriginSchema,
  })
  async origin(@Calling() { tenant }: Caller, @Param('sha256') sha256: string) {
    const [origin] = await this.database.query(
      `select job_id as job, language, name, (
         select max(edited_at) from edits e where e.tenant = $1 and e.job_id = a.job_id
           and case when a.role = 'transcript' then e.heard is not null else e.language = a.language end
       ) as "editedAt"
       from artifacts a where tenant = $1 and sha256 = $2 and role not in ('report', 'quarantine')
       order by "editedAt" desc nulls last limit 1`,
      [tenant, sha256],
    );
    if (!origin) throw new NotFoundException('No output has that hash.');
    return origin;
  }
}
