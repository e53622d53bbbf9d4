import type { Artifact, JobRef } from '#contracts';
import {
  hashOfFile,
  jobKey,
  json,
  ObjectStore,
  sha256,
  TARGET,
  targetKey,
  type Sql,
  type Target,
} from '#runtime';
import { Injectable } from '@nestjs/common';
import { stat } from 'node:fs/promises';

export interface NewFile extends Pick<Artifact, 'name' | 'role' | 'mediaType'> {
  bytes: Uint8Array;
}

export type StoredArtifact = Omit<Artifact, 'language'> & { key: string };

/** The files that a job hands out. Stored under their content's hash, they appear only when their rows commit. */
@Injectable()
export class Artifacts {
  constructor(private readonly store: ObjectStore) {}

  async put(job: JobRef, { bytes, ...file }: NewFile): Promise<StoredArtifact> {
    const hash = sha256(bytes);
    const key = jobKey(job, `artifact-${hash}`);
    await this.store.put(key, bytes);
    return { ...file, key, size: bytes.length, sha256: hash };
  }

  async putFile(job: JobRef, file: Omit<NewFile, 'bytes'>, path: string): Promise<StoredArtifact> {
    const hash = await hashOfFile(path);
    const key = jobKey(job, `artifact-${hash}`);
    await this.store.putFile(key, path);
    return { ...file, key, size: (await stat(path)).size, sha256: hash };
  }

  /** Replaces what was listed in the given roles, and under the same names. */
  async list(
    tx: Sql,
    target: Target,
    roles: Artifact['role'][],
    files: readonly StoredArtifact[],
  ): Promise<void> {
    await tx.query(
      `update artifacts set current = false where ${TARGET} and (role = any($4::text[]) or name = any($5::text[]))`,
      [...targetKey(target), roles, files.map(({ name }) => name)],
    );
    await tx.query(
      `insert into artifacts (tenant, job_id, language, project, name, role, key, media_type, size, sha256)
       select $1, $2, $3, $4, file.* from jsonb_to_recordset($5::jsonb)
         as file (name text, role text, key text, "mediaType" text, size float8, sha256 text)
       on conflict (tenant, job_id, language, name, sha256) do update set current = true`,
      [...targetKey(target), target.job.project, json(files)],
    );
  }
}
