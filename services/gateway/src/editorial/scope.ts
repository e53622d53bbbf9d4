import { languageSchema, nameSchema, parseInput } from '#contracts';
import type { ProjectScope } from '#runtime';
import * as z from 'zod';
import type { Caller } from '../http/caller.js';

export const pairQuery = z.object({ from: languageSchema.optional(), to: languageSchema.optional() });
export type Pair = z.output<typeof pairQuery>;

export function scopeOf({ tenant }: Caller, project: string, { from, to }: Pair = {}): ProjectScope {
  return { tenant, ...parseInput(z.object({ project: nameSchema }), { project }), from, to };
}
