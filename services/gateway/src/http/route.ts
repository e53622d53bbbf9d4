import { parseInput, type KeyRole } from '#contracts';
import {
  applyDecorators,
  createParamDecorator,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type * as z from 'zod';

export interface RouteSpec {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** In full, as in `/v1/jobs/:id`. */
  path: string;
  summary: string;
  /** The lowest role that may call it. */
  role: KeyRole | 'anyone';
  query?: z.ZodObject;
  body?: z.ZodType;
  /** A multipart form: its file fields, where a final `?` marks an optional one, and its other fields. */
  form?: { files: string[]; fields?: z.ZodObject };
  /** Request headers that it reads, each with its meaning. */
  headers?: Record<string, string>;
  /** A JSON answer's schema, or else the answer's media type. */
  response: z.ZodType | string;
  /** Of a success. The default is 200. */
  status?: number;
  /** No part of the API, and so left out of its document. */
  page?: boolean;
}

export const ANY_FILE = 'application/octet-stream';
const ROUTE = Symbol('route');

/** The one way to declare a route. The guard and the OpenAPI document both read it. */
export function Route(spec: RouteSpec): MethodDecorator {
  return applyDecorators(
    RequestMapping({ path: spec.path, method: RequestMethod[spec.method] }),
    HttpCode(spec.status ?? 200),
    SetMetadata(ROUTE, spec),
  );
}

export function specOf(handler: object): RouteSpec | undefined {
  return Reflect.getMetadata(ROUTE, handler) as RouteSpec | undefined;
}

/** `z.output` by another name, since in a decorated parameter that one keeps all of zod in the bundle. */
export type Output<Schema extends z.ZodType> = z.output<Schema>;

/** The query or the JSON body, parsed by the route's own schema. */
export const Parsed = createParamDecorator((part: 'query' | 'body', context) =>
  parseInput(
    specOf(context.getHandler())![part]!,
    context.switchToHttp().getRequest<FastifyRequest>()[part] ?? {},
  ),
);
