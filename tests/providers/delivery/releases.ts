import { afterAll } from '@jest/globals';
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'dragoman-delivery-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export function scratch() {
  const folder = join(root, randomUUID());
  mkdirSync(folder);
  return folder;
}

export function file(role, name, content) {
  const path = join(root, randomUUID());
  writeFileSync(path, content);
  return {
    role,
    name,
    path,
    sha256: createHash('sha256').update(content).digest('hex'),
    size: Buffer.byteLength(content),
  };
}

export const POST = '2020-01-02-on-old-age.md';
const FILES = [
  file('edition', 'Old Age.en.epub', 'the edition'),
  file('audiobook', 'old-age.m4b', 'the audiobook'),
  file('video', 'old-age.mp4', 'the video'),
  file('captions', 'old-age.srt', '1\n00:00:00,000 --> 00:00:01,000\nO Titus\n'),
  file('thumbnail', 'cover.jpg', 'the thumbnail'),
  file('post', POST, '---\n---\nThe post'),
];

/** A release with every kind of file. Those given take the place of their role's. */
export function release({ files = [], ...fields } = {}) {
  return {
    id: 'job-1',
    title: 'On Old Age',
    originalTitle: 'Cato Maior de Senectute',
    author: 'Cicero',
    date: '44 BC',
    description: 'A dialogue on growing old.',
    attribution: 'Translated and narrated by machine.',
    language: 'en',
    links: {},
    files: FILES.map((usual) => files.find(({ role }) => role === usual.role) ?? usual),
    ...fields,
  };
}

/** A memo that holds only what JSON can. With `dieAt`, the process dies in place of that write. */
export function delivery(settings, dieAt = 0) {
  let [stored, writes] = ['null', 0];
  const memo = {
    get: () => JSON.parse(stored),
    async set(json) {
      if (++writes === dieAt) throw new Error('killed');
      stored = JSON.stringify(json);
    },
  };
  return { settings, memo };
}

export const failure = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );
