import { problemSchema } from '#contracts';
import { version } from '#package.json' with { type: 'json' };
import * as z from 'zod';
import type { RouteSpec } from './route.js';

const JSON_TYPE = 'application/json';

function schemaOf(schema: z.ZodType, io: 'input' | 'output') {
  return { ...z.toJSONSchema(schema, { io, unrepresentable: 'any' }), $schema: undefined };
}

function parametersOf({ path, query, headers = {} }: RouteSpec) {
  const text = { type: 'string' };
  const { properties = {}, required = [] } = query ? schemaOf(query, 'input') : {};
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    ...Object.entries(headers).map(([name, description]) => ({
      name,
      in: 'header',
      description,
      schema: text,
    })),
  ];
}

function requestBodyOf({ body, form }: RouteSpec) {
  if (body) return { content: { [JSON_TYPE]: { schema: schemaOf(body, 'input') } } };
  if (!form) return undefined;
  const { properties, required = [] } = form.fields ? schemaOf(form.fields, 'input') : {};
  const files = form.files.map(
    (name) => [name.replace('?', ''), { type: 'string', format: 'binary' }] as const,
  );
  const schema = {
    type: 'object',
    properties: { ...properties, ...Object.fromEntries(files) },
    required: [...required, ...form.files.filter((name) => !name.endsWith('?'))],
  };
  return { required: true, content: { 'multipart/form-data': { schema } } };
}

function operationOf(operationId: string, spec: RouteSpec) {
  const { summary, role, response, status = 200 } = spec;
  const content =
    typeof response === 'string'
      ? { [response]: {} }
      : { [JSON_TYPE]: { schema: schemaOf(response, 'output') } };
  return {
    operationId,
    summary,
    'x-role': role,
    security: role === 'anyone' ? [] : undefined,
    parameters: parametersOf(spec),
    requestBody: requestBodyOf(spec),
    responses: {
      [status]: { description: 'Done.', content },
      default: { $ref: '#/components/responses/problem' },
    },
  };
}

/** `routes` are by operation id. */
export function openApiDocument(routes: ReadonlyMap<string, RouteSpec>): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [id, spec] of routes) {
    if (spec.page) continue;
    (paths[spec.path.replace(/:(\w+)/g, '{$1}')] ??= {})[spec.method.toLowerCase()] = operationOf(id, spec);
  }
  const problem = { 'application/problem+json': { schema: schemaOf(problemSchema.loose(), 'output') } };
  return {
    openapi: '3.1.0',
    info: { title: 'Dragoman', version, description: '`x-role` is the lowest role that may call a route.' },
    servers: [{ url: '.' }],
    security: [{ key: [] }],
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: { problem: { description: 'A problem document (RFC 9457).', content: problem } },
    },
  };
}
