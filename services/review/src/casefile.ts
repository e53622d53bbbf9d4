import type { Brief, Unit } from '#contracts';
import type { Documents, Step } from '#runtime';
import type { Subject } from './prompts/audit.js';

/** What a reviewer has before them, for one job and language. */
export interface Casefile extends Subject {
  step: Step;
  units: readonly Unit[];
  brief: Brief;
}

export async function openCasefile(documents: Documents, step: Step, to: string): Promise<Casefile> {
  const [{ units, language: from }, brief] = await Promise.all([
    documents.of(step.job),
    documents.briefOf(step.job),
  ]);
  return { step, units, brief, from, to, goal: step.job.settings.goal, dimensions: brief.audit };
}
