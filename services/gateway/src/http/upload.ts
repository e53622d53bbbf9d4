import { BadInput } from '#contracts';
import { withScratchFolder } from '#runtime';
import { PayloadTooLargeException } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { tooLarge } from './limits.js';

export interface Upload {
  name: string;
  path: string;
  sha256: string;
  size: number;
}

export interface Form {
  fields: Record<string, unknown>;
  files: Map<string, Upload>;
}

/** Streams a multipart form's files into a folder. */
export async function receiveForm(request: FastifyRequest, folder: string): Promise<Form> {
  if (!request.isMultipart())
    throw new BadInput('Send a multipart form, as in: curl -F file=@film.srt -F to=es.');
  const fields = new Map<string, unknown>();
  const files = new Map<string, Upload>();
  for await (const part of request.parts()) {
    const field = part.fieldname.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
    if (part.type === 'field') {
      // A repeated field is a list.
      if (part.value !== '')
        fields.set(field, fields.has(field) ? [fields.get(field), part.value].join() : part.value);
      continue;
    }
    if (files.has(field)) throw new BadInput(`Send one "${field}" a request.`);
    const path = join(folder, String(files.size));
    const hash = createHash('sha256');
    const file = createWriteStream(path);
    await pipeline(
      part.file,
      async function* (chunks: AsyncIterable<Buffer>) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      },
      file,
    );
    if (part.file.truncated) throw tooLarge();
    const name = (part.filename || 'upload')
      .replace(/[\p{Cc}/\\]/gu, '_')
      .slice(-200)
      .toWellFormed();
    files.set(field, { name, path, sha256: hash.digest('hex'), size: file.bytesWritten });
  }
  return { fields: Object.fromEntries(fields), files };
}

const LARGEST_READ_WHOLE = 2 ** 30;

export async function sourceOf({ name, path, size }: Upload): Promise<{ name: string; bytes: Buffer }> {
  if (size > LARGEST_READ_WHOLE)
    throw new PayloadTooLargeException(`${name} is over the limit of 1 GiB for a file of this kind.`);
  return { name, bytes: await readFile(path) };
}

export function uploadIn({ files }: Form, field = 'file'): Upload {
  const upload = files.get(field);
  if (!upload)
    throw new BadInput(`The form has no "${field}"; attach one, as in: curl -F ${field}=@film.srt.`);
  if (upload.size === 0) throw new BadInput(`${upload.name} is empty; check that it was saved in full.`);
  return upload;
}

/** For a form with one file that is read whole. */
export function receiveFile(request: FastifyRequest) {
  return withScratchFolder(async (folder) => {
    const form = await receiveForm(request, folder);
    return { fields: form.fields, file: await sourceOf(uploadIn(form)) };
  });
}
