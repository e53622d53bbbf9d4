import type { JobRequest, Profile } from '#contracts';
import { estimate, examine, outlineOf, settleJob, translatableLanguage } from '#planning';
import type { Context } from '../context.js';
import { sourceAt } from '../files.js';
import { describeEstimate, describeOutline } from './inspect.js';

export async function dryRun(
  context: Context,
  files: string[],
  request: JobRequest,
  profile?: Profile,
): Promise<void> {
  const { settings } = settleJob(request, context.settings, profile);
  const { engine, model } = settings.models.translator;
  const plans = [];
  for (const file of files) {
    const source = await sourceAt(file, settings.encoding);
    const { document } = await examine(source, settings);
    translatableLanguage(source.name, document, settings);
    plans.push({ source: source.name, outline: outlineOf(document), estimate: estimate(document, settings) });
  }
  const jobs = plans.map(({ outline: { units, ...outline }, ...plan }) => ({
    ...plan,
    ...outline,
    status: 'dry-run',
    to: settings.to,
    engine,
    model,
    outputs: [],
    units: { translatable: units.length * settings.to.length, approved: 0, exported: 0 },
    cost: { usd: 0 },
  }));
  const text = plans.flatMap((plan) => [
    describeOutline(plan.source, plan.outline),
    describeEstimate(settings, plan.estimate),
  ]);
  context.result({ jobs }, () => text.join('\n'));
}
