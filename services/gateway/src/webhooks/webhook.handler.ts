import { Hopeless, type EventData, type Subject } from '#contracts';
import { faultOfStatus } from '#providers';
import { Host, sha256, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { JobViews } from '../jobs/job-views.js';
import { messageFor, readWebhook, signatureHeaders } from './messages.js';

const TIMEOUT_MS = 10_000;

/** Delivery is a step, so it is retried with backoff and survives a restart. An address is a secret, and is in no error. */
@Controller()
export class WebhookHandler {
  constructor(
    private readonly views: JobViews,
    private readonly host: Host,
  ) {}

  @EventPattern<Subject>('job.stopped')
  async notify(@Payload() { status, hook }: EventData<'job.stopped'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const address = job.settings.webhooks?.[hook];
    if (address) {
      const { url, form } = readWebhook(address);
      const { type, body } = messageFor(form, await this.views.one(job.tenant, job.id), status);
      const id = `msg_${sha256(step.id).slice(0, 24)}`;
      const headers = {
        'content-type': type,
        ...signatureHeaders(this.host.settingsFor(job).DRAGOMAN_WEBHOOK_SECRET, id, body),
      };
      // A redirect could lead to an address that the operator has not allowed.
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      }).catch(() => undefined);
      await response?.body?.cancel();
      const passing = !response || ['busy', 'passing'].includes(faultOfStatus(response.status));
      if (!response?.ok)
        throw new (passing ? Error : Hopeless)(
          `Webhook ${hook + 1} ${response ? `answered ${response.status}` : 'did not answer'}.`,
        );
    }
    await step.commit(() => Promise.resolve([]));
  }
}
