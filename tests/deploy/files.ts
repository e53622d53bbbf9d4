import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';

export const read = (path) => readFileSync(path, 'utf8');
export const readYaml = (path) => parse(read(path), { merge: true });

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export const compose = readYaml('docker-compose.yml');
export const kustomization = readYaml('deploy/kustomization.yaml');
export const manifests = kustomization.resources.flatMap((path) =>
  parseAllDocuments(read(join('deploy', path))).map((document) => document.toJS()),
);
export const ofKind = (wanted) => manifests.filter(({ kind }) => kind === wanted);
