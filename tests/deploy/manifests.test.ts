import { expect, it } from '@jest/globals';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compose, filesIn, kustomization, ofKind, read, readYaml } from './files.js';

const SERVICES = ['gateway', 'ingest', 'transcribe', 'translate', 'review', 'publish'];

it.each([...SERVICES, 'migrate'])('starts %s from the same built file in Compose and Kubernetes', (name) => {
  const { command } = compose.services[name];
  const { spec } = [...ofKind('Deployment'), ...ofKind('Job')].find(({ metadata }) => metadata.name === name);
  expect(spec.template.spec.containers[0].args).toEqual(command);
  expect([command.join(' ').includes(name), existsSync(command[1])]).toEqual([true, true]);
});

it('names only settings that the product reads', () => {
  const namesIn = (paths) =>
    new Set(paths.flatMap((path) => read(path).match(/\b(DRAGOMAN|OTEL)_[A-Z\d_]+/g) ?? []));
  const known = namesIn(['libs', 'services', 'apps'].flatMap(filesIn));
  const named = [...namesIn(['Dockerfile', 'docker-compose.yml', ...filesIn('deploy')])];
  expect(named).toContain('DRAGOMAN_S3_URL');
  expect(named.filter((name) => !known.has(name))).toEqual([]);
});

it('mounts and bundles only files that exist and parse', () => {
  const mounted = Object.values(compose.services).flatMap(({ volumes = [] }) =>
    volumes.map((each) => each.split(':')[0]),
  );
  const bundled = kustomization.configMapGenerator.flatMap(({ files = [] }) =>
    files.map((file) => join('deploy', file)),
  );
  expect(mounted.filter((source) => !(source in compose.volumes) && !existsSync(source))).toEqual([]);
  expect(bundled).toEqual(expect.arrayContaining(filesIn('deploy/grafana')));
  for (const path of bundled) expect(readYaml(path)).toEqual(expect.any(Object));
});

it('has no default password, and opens ports on loopback alone', () => {
  const variables = [...read('docker-compose.yml').matchAll(/\$\{(\w+)(:\?)?/g)];
  expect(variables.filter(([, , required]) => !required)).toEqual([]);
  for (const [, name] of variables) expect(read('deploy/compose.env.example')).toContain(`\n${name}=\n`);
  const ports = Object.values(compose.services).flatMap(({ ports = [] }) => ports);
  expect(new Set(ports.map((port) => port.split(':')[0]))).toEqual(new Set(['127.0.0.1']));
});

it.each(SERVICES.slice(1))('scales %s on its own queue, and scrapes each replica', (name) => {
  const { spec } = ofKind('ScaledObject').find(({ spec }) => spec.scaleTargetRef.name === name);
  expect(spec.triggers[0].metadata.query.match(/dragoman_\w+\{.*?\}/g)).toEqual([
    `dragoman_queue_depth{service="${name}"}`,
    `dragoman_calls_awaiting_admission{service="${name}"}`,
  ]);
  expect(Object.keys(compose.services[name])).not.toContain('ports');
  const [{ names, port }] = readYaml('deploy/prometheus/prometheus.yml').scrape_configs[0].dns_sd_configs;
  expect(names).toContain(name);
  expect(read('Dockerfile')).toContain(`DRAGOMAN_PROBE_PORT=${port}`);
});
