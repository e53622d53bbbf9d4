import { listSetting, type JobSettings } from '#contracts';
import { modelsOf } from '#planning';
import { findDialect, isLoopback, sameOrigin } from '#providers';
import { ForbiddenException } from '@nestjs/common';
import type { Caller } from '../http/caller.js';
import { readWebhook } from '../webhooks/messages.js';

/** Refuses an address that the operator has not allowed. `known` are the ones that they or a provider chose for this use. */
function checkAim(
  { owner, key, settings }: Caller,
  url: string,
  known: (string | undefined)[] = [],
  setting = 'DRAGOMAN_TRUSTED_ORIGINS',
): void {
  const allowed = [...known, ...listSetting(settings, setting)];
  if (owner || allowed.some((each) => each && sameOrigin(each, url))) return;
  const { hostname, origin } = new URL(url);
  // With no key the caller is on this machine, and could reach loopback without the gateway.
  if (!key && isLoopback(hostname)) return;
  throw new ForbiddenException(
    `This server may not call ${origin}; its operator can add that to ${setting}.`,
  );
}

/** Every address that a job would call. */
export function checkAimsOf(caller: Caller, job: JobSettings): void {
  const { settings } = caller;
  for (const { engine, baseUrl } of modelsOf(job)) {
    if (baseUrl)
      checkAim(caller, baseUrl, [
        findDialect(engine)?.baseUrl,
        settings.DRAGOMAN_BASE_URL,
        settings.OPENAI_BASE_URL,
      ]);
  }
  const urlOf = (address: string) => readWebhook(address).url;
  const configured = listSetting(settings, 'DRAGOMAN_WEBHOOK').map(urlOf);
  // A list of its own, since a trusted origin may be sent providers' keys.
  for (const address of job.webhooks ?? [])
    checkAim(caller, urlOf(address), configured, 'DRAGOMAN_WEBHOOK_ORIGINS');
}
