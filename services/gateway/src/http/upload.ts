import { BadInput } from '#contracts';
import { sha256, withScratchFolder } from '#runtime';
import { PayloadTooLargeException } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { tooLarge } from './limits.js';

export interface Upload {
  name: string;
  /** Its bytes, or the path that they are at. */
  content: Buffer | string;
  sha256: string;
  size: number;
}

export interface Form {
  fields: Record<string, unknown>;
  files: Map<string, Upload>;
}

const LARGEST_HELD = 2 ** 18;

async function save(stream: Readable, path: string) {
  const hash = createHash('sha256');
  const file = createWriteStream(path);
  await pipeline(
    stream,
    async function* (chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
      }
    },
    file,
  );
  return { content: path, sha256: hash.digest('hex'), size: file.bytesWritten };
}

async function hold(stream: Readable) {
  const content = Buffer.concat((await stream.toArray()) as Buffer[]);
  return { content, sha256: sha256(content), size: content.length };
}

/** Streams a multipart form's files into a folder, or with none into memory. */
export async function receiveForm(request: FastifyRequest, folder?: string): Promise<Form> {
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
    const received = folder ? await save(part.file, join(folder, String(files.size))) : await hold(part.file);
    if (part.file.truncated) throw tooLarge();
    const name = (part.filename || 'upload')
      .replace(/[\p{Cc}/\\]/gu, '_')
      .slice(-200)
      .toWellFormed();
    files.set(field, { name, ...received });
  }
  return { fields: Object.fromEntries(fields), files };
}

/** A small form stays off the disk, since scratch files would be a quarter of its cost. */
export async function withForm<T>(request: FastifyRequest, use: (form: Form) => Promise<T>): Promise<T> {
  if (Number(request.headers['content-length']) <= LARGEST_HELD) return use(await receiveForm(request));
  return withScratchFolder(async (folder) => use(await receiveForm(request, folder)));
}

const LARGEST_READ_WHOLE = 2 ** 30;

export async function sourceOf({ name, content, size }: Upload): Promise<{ name: string; bytes: Buffer }> {
  if (size > LARGEST_READ_WHOLE)
    throw new PayloadTooLargeException(`${name} is over the limit of 1 GiB for a file of this kind.`);
  return { name, bytes: typeof content === 'string' ? await readFile(content) : content };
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
  return withForm(request, async (form) => ({ fields: form.fields, file: await sourceOf(uploadIn(form)) }));
}
