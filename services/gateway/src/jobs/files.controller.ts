import { Database, ObjectStore } from '#runtime';
import { Controller, Get, NotFoundException, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Calling, type Caller } from '../http/caller.js';
import { sendFile } from '../http/send-file.js';
import { JobFiles, type JobFile } from './job-files.js';

@Controller('v1')
export class FilesController {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly files: JobFiles,
  ) {}

  @Get('jobs/:id/outputs/:language')
  async output(
    @Calling() { tenant }: Caller,
    @Param('id') id: string,
    @Param('language') language: string,
    @Res() reply: FastifyReply,
  ) {
    const file = await this.files.find({ tenant, id }, language, { role: 'output' });
    if (!file) throw new NotFoundException(`Job "${id}" has published nothing in "${language}".`);
    await this.send(file, reply);
  }

  @Get('jobs/:id/files/:language/:name')
  async file(
    @Calling() { tenant }: Caller,
    @Param() params: { id: string; language: string; name: string },
    @Res() reply: FastifyReply,
  ) {
    const { id, language, name } = params;
    const file = await this.files.find({ tenant, id }, language, { name });
    if (!file) throw new NotFoundException(`Job "${id}" has no file "${name}" in "${language}".`);
    await this.send(file, reply);
  }

  /** Tells a client whether a file on its disk is one that Dragoman wrote, and so may be replaced. */
  @Get('outputs/:sha256')
  async origin(@Calling() { tenant }: Caller, @Param('sha256') sha256: string) {
    const [origin] = await this.database.query(
      "select job_id as job, language, name from artifacts where tenant = $1 and sha256 = $2 and role in ('output', 'transcript', 'media') limit 1",
      [tenant, sha256],
    );
    if (!origin) throw new NotFoundException('No output has that hash.');
    return origin;
  }

  private async send(
    { name, role, key, mediaType, size, sha256 }: JobFile,
    reply: FastifyReply,
  ): Promise<void> {
    const content = await this.store.open(key);
    await sendFile(
      reply.headers({ 'content-length': size, etag: `"${sha256}"` }),
      { name, mediaType, inline: role === 'report' },
      content,
    );
  }
}
