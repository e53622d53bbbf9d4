import { Controller, type OnModuleInit } from '@nestjs/common';
import { METHOD_METADATA } from '@nestjs/common/constants.js';
import { MetadataScanner, ModulesContainer } from '@nestjs/core';
import { Route, specOf, type RouteSpec } from './route.js';

/** A class's routes by operation id. Throws for one that was declared without a role. */
export function routesOf({ name, prototype }: { name: string; prototype: unknown }): [string, RouteSpec][] {
  const methods = prototype as Record<string, object>;
  return new MetadataScanner()
    .getAllMethodNames(methods)
    .filter((method) => Reflect.hasMetadata(METHOD_METADATA, methods[method]!))
    .map((method) => {
      const spec = specOf(methods[method]!);
      if (!spec?.role) throw new Error(`${name}.${method} has no role; declare it with @Route.`);
      return [`${name.replace(/Controller\d*$/, '').toLowerCase()}.${method}`, spec];
    });
}

@Controller()
export class RoutesController implements OnModuleInit {
  private routes = new Map<string, RouteSpec>();
  private document: object | undefined;

  constructor(private readonly modules: ModulesContainer) {}

  onModuleInit(): void {
    const controllers = [...this.modules.values()].flatMap(({ controllers }) => [...controllers.values()]);
    this.routes = new Map(controllers.flatMap(({ metatype }) => routesOf(metatype!)));
  }

  @Route({
    method: 'GET',
    path: '/openapi.json',
    summary: 'This document',
    role: 'anyone',
    response: 'application/json',
  })
  async describe(): Promise<object> {
    return (this.document ??= (await import('./openapi.js')).openApiDocument(this.routes));
  }
}
