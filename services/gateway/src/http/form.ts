import { BadInput } from '#contracts';
import { withScratchFolder } from '#runtime';
import type { FastifyRequest } from 'fastify';
import { join } from 'node:path';
import { tooLarge } from './limits.js';
import { holdUpload, saveUpload, type Upload } from './upload.js';

export interface Form {
  fields: Record<string, unknown>;
  files: Map<string, Upload>;
}

const LARGEST_HELD = 2 ** 18;

/** Streams a multipart form's files into a folder, or with none into memory. */
async function receiveForm(request: FastifyRequest, folder?: string): Promise<Form> {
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
    const name = (part.filename || 'upload')
      .replace(/[\p{Cc}/\\]/gu, '_')
      .slice(-200)
      .toWellFormed();
    const path = folder && join(folder, String(files.size));
    files.set(field, await (path ? saveUpload(name, part.file, path) : holdUpload(name, part.file)));
    if (part.file.truncated) throw tooLarge();
  }
  return { fields: Object.fromEntries(fields), files };
}

/** A small form stays off the disk, since scratch files would be a quarter of its cost. */
export async function withForm<T>(request: FastifyRequest, use: (form: Form) => Promise<T>): Promise<T> {
  if (Number(request.headers['content-length']) <= LARGEST_HELD) return use(await receiveForm(request));
  return withScratchFolder(async (folder) => use(await receiveForm(request, folder)));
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
  return withForm(request, async (form) => ({ fields: form.fields, file: await uploadIn(form).read() }));
}
