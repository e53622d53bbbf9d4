import { BadInput, codeOf } from '#contracts';
import { Host } from '#runtime';
import multipart from '@fastify/multipart';
import type { INestApplication, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';

const DEFAULT_PORT = 8737;
export const LARGEST_UPLOAD = 16 * 2 ** 30;

export async function createServer(root: object): Promise<INestApplication> {
  const adapter = new FastifyAdapter({
    forceCloseConnections: true,
    bodyLimit: 16 * 2 ** 20,
    routerOptions: { maxParamLength: 1000 },
  });
  const application = await NestFactory.create<NestFastifyApplication>(root as Type, adapter, {
    logger: false,
    abortOnError: false,
  });
  await application.register(multipart, { limits: { fileSize: LARGEST_UPLOAD, files: 4, fields: 100 } });
  return application;
}

export async function listen(application: INestApplication, given: number | undefined): Promise<string> {
  const { settings } = application.get(Host);
  const port = given ?? Number(settings.DRAGOMAN_PORT ?? DEFAULT_PORT);
  try {
    await application.listen(port, '127.0.0.1');
  } catch (error) {
    throw new BadInput(`Port ${port} cannot be used (${codeOf(error)}); choose another with --port.`);
  }
  return application.getUrl();
}
