import { languageSchema, nameSchema, parseInput } from '#contracts';
import type { ProjectScope } from '#runtime';
import * as z from 'zod';
import type { Caller } from '../http/caller.js';

export const pairQuery = z.object({ from: languageSchema.optional(), to: languageSchema.optional() });
export type Pair = z.output<typeof pairQuery>;

const projectParameter = z.object({ project: nameSchema });

export function scopeOf({ tenant }: Caller, project: string, { from, to }: Pair = {}): ProjectScope {
  return { tenant, ...parseInput(projectParameter, { project }), from, to };
}
