import { BadInput, type JobRequest, type JobSettings, type Settings } from '#contracts';
import { chooseModel } from '#providers';
import { gatePolicyOf } from './gate-policy.js';

const DEFAULT_BUDGET_USD = 15;

/** Settles all that a request leaves open. */
export function settleJob(
  request: JobRequest,
  settings: Settings,
): { settings: JobSettings; budget: number | null } {
  const translator = chooseModel(request, settings);
  const fallback = request.fallbackModel
    ? chooseModel({ ...request, model: request.fallbackModel }, settings)
    : undefined;
  const unpriced = [translator, fallback].find((choice) => choice && !choice.price);
  if (unpriced && request.maxCost !== undefined) {
    throw new BadInput(
      `A budget needs a price, and that of ${unpriced.model} is not known; give it with --price IN,OUT.`,
    );
  }
  const { from, encoding, preset = 'fast' } = request;
  const gates = gatePolicyOf(request.project, settings);
  return {
    settings: {
      to: [...new Set(request.to)],
      from,
      preset,
      models: { translator, fallback },
      encoding,
      gates,
    },
    budget: request.maxCost ?? (unpriced ? null : DEFAULT_BUDGET_USD),
  };
}

/** All that makes two submissions the same job. Budget, price, address and pace may change from run to run. */
export function identityOf(
  source: { name: string; sha256: string },
  project: string,
  settings: JobSettings,
): string {
  const passing = ['price', 'baseUrl', 'concurrency', 'contextTokens', 'fallback'];
  const lasting = { ...settings, to: settings.to.toSorted() };
  return JSON.stringify([project, source.name, source.sha256, lasting], (key, value: unknown) =>
    passing.includes(key) ? undefined : value,
  );
}
