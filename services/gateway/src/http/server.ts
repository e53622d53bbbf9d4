import { BadInput, codeOf } from '#contracts';
import { isLoopback } from '#providers';
import { Host } from '#runtime';
import multipart from '@fastify/multipart';
import type { INestApplication, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { IncomingMessage } from 'node:http';
import { Keys } from '../access/keys.js';
import { largestUpload } from './limits.js';
import { publicUrl, withoutSubPath } from './public-url.js';

const DEFAULT_PORT = 8737;
const LOOPBACK = '127.0.0.1';

function noSchemas(): never {
  throw new Error('Declare schemas with @Route, not to Fastify.');
}

export async function createServer(root: object, { settings, transient }: Host): Promise<INestApplication> {
  const base = transient ? undefined : publicUrl(settings);
  const adapter = new FastifyAdapter({
    forceCloseConnections: true,
    exposeHeadRoutes: !transient,
    // Routes are checked by zod, so Fastify need not load its own compilers.
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
    bodyLimit: 16 * 2 ** 20,
    routerOptions: { maxParamLength: 1000 },
    rewriteUrl: ({ url = '/' }: IncomingMessage) => withoutSubPath(url, base),
  });
  const application = await NestFactory.create<NestFastifyApplication>(root as Type, adapter, {
    logger: false,
    abortOnError: false,
  });
  const limits = { fileSize: largestUpload(settings), files: 6, fields: 100 };
  await application.register(multipart, { limits });
  return application;
}

async function addressToBind(keys: Keys, { settings }: Host): Promise<string> {
  const { DRAGOMAN_HOST: address = LOOPBACK, DRAGOMAN_ADMIN_KEY: adminKey } = settings;
  if (adminKey) await keys.adoptAdminKey(adminKey.trim());
  if (isLoopback(address) || (await keys.exist())) return address;
  throw new BadInput(
    `Dragoman listens on ${address} only once a key exists; make one with "dragoman keys create NAME --role admin", or set DRAGOMAN_ADMIN_KEY.`,
  );
}

export async function listen(application: INestApplication, given: number | undefined): Promise<string> {
  const host = application.get(Host);
  const port = given ?? Number(host.settings.DRAGOMAN_PORT ?? DEFAULT_PORT);
  const address = host.transient ? LOOPBACK : await addressToBind(application.get(Keys), host);
  try {
    await application.listen(port, address);
  } catch (error) {
    throw new BadInput(
      `Port ${port} of ${address} cannot be used (${codeOf(error)}); choose another with --port or --host.`,
    );
  }
  return application.getUrl();
}
