import { languageSchema, nameSchema, parseInput } from '#contracts';
import type { ProjectScope } from '#runtime';
import { z } from 'zod';
import type { Caller } from '../http/caller.js';

export const pairQuery = z.object({ from: languageSchema.optional(), to: languageSchema.optional() });

export function scopeOf({ tenant }: Caller, project: string, query: unknown = {}): ProjectScope {
  return {
    tenant,
    ...parseInput(z.object({ project: nameSchema }), { project }),
    ...parseInput(pairQuery, query),
  };
}
