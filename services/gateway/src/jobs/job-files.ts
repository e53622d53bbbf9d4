import {
  BadInput,
  languageSchema,
  type Artifact,
  type Job,
  type JobRef,
  type Manifest,
  type StoredFile,
} from '#contracts';
import { Database, Documents, ObjectStore, sha256 } from '#runtime';
import { ConflictException, Injectable, InternalServerErrorException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { rangeAsked } from '../http/byte-range.js';
import { sendFile } from '../http/send-file.js';

type JobFile = Omit<Artifact, 'language'> & { key: string };
type Wanted = { name: string } | { role: Artifact['role'] };

export const oneLanguage = z.object({ to: languageSchema.optional() });

/** The language that a caller means, which they need not name if the job has only one. */
export function languageOf({ id, settings: { to } }: Job, wanted: string | undefined): string {
  if (wanted ? to.includes(wanted) : to.length === 1) return wanted ?? to[0]!;
  throw new BadInput(`Job ${id} is in ${to.join(', ')}; choose one of them with --to.`);
}

/** The files that a job lists now. */
@Injectable()
export class JobFiles {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly documents: Documents,
  ) {}

  async find(
    { tenant, id }: Omit<JobRef, 'project'>,
    language: string,
    wanted: Wanted,
  ): Promise<JobFile | undefined> {
    const [file] = await this.database.query<JobFile>(
      `select name, role, key, media_type as "mediaType", size, sha256 from artifacts
       where tenant = $1 and job_id = $2 and lower(language) = lower($3) and current and (name = $4 or role = $5)`,
      [tenant, id, language, 'name' in wanted ? wanted.name : null, 'role' in wanted ? wanted.role : null],
    );
    return file;
  }

  /** Streams a stored file, or the range of it that was asked for. */
  async send(reply: FastifyReply, file: StoredFile & { mediaType: string; role?: string }): Promise<void> {
    const { name, mediaType, key, size, role } = file;
    const etag = `"${file.sha256}"`;
    const range = rangeAsked(reply, size, etag);
    const content = await this.store.open(key, range);
    const length = range ? range.end - range.start + 1 : size;
    void reply.headers({ etag, 'accept-ranges': 'bytes', 'content-length': length });
    if (range) void reply.status(206).header('content-range', `bytes ${range.start}-${range.end}/${size}`);
    await sendFile(reply, { name, mediaType, inline: role === 'report' }, content);
  }

  async manifest(job: JobRef, language: string): Promise<Manifest> {
    const file = await this.read(job, language, { name: 'manifest.json' });
    if (!file)
      throw new ConflictException(`Job ${job.id} has no finished text yet; wait for it, or resume it.`);
    return this.documents.parse<Manifest>(file.key, file.bytes);
  }

  async read(job: JobRef, language: string, wanted: Wanted) {
    const file = await this.find(job, language, wanted);
    if (!file) return undefined;
    const bytes = await this.store.get(file.key);
    if (sha256(bytes) !== file.sha256)
      throw new InternalServerErrorException(`The stored ${file.name} has been damaged or changed.`);
    return { name: file.name, key: file.key, bytes, encoding: 'utf-8' };
  }
}
