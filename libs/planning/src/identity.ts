import type { JobSettings } from '#contracts';

/** All that makes two submissions the same job. Budget, price, address and pace may change from run to run. */
export function identityOf(
  source: { name: string; sha256: string },
  project: string,
  settings: JobSettings,
): string {
  const passing = [
    'price',
    'budgeted',
    'baseUrl',
    'concurrency',
    'contextTokens',
    'fallback',
    'skipped',
    'webhooks',
  ];
  const lasting = { ...settings, to: settings.to.toSorted() };
  return JSON.stringify([project, source.name, source.sha256, lasting], (key, value: unknown) =>
    passing.includes(key) ? undefined : value,
  );
}
