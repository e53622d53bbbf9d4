import { counted, type JobStatus, type JobView } from '#contracts';
import { createHmac } from 'node:crypto';

type Form = 'ntfy' | 'slack' | 'discord' | 'json';

const KNOWN_HOSTS: Record<string, Form> = {
  'ntfy.sh': 'ntfy',
  'hooks.slack.com': 'slack',
  'discord.com': 'discord',
};
const LONGEST_MESSAGE = 1000;

/** A prefix such as `ntfy+https://` names the form where the host does not. */
export function readWebhook(address: string): { url: string; form: Form } {
  const [, prefix, url = address] = /^(ntfy|slack|discord)\+(.*)$/s.exec(address) ?? [];
  return { url, form: (prefix as Form | undefined) ?? KNOWN_HOSTS[new URL(url).hostname] ?? 'json' };
}

function sentence({ id, source, units, halt }: JobView, status: JobStatus): string {
  const news =
    { published: `is published, with ${counted(units.exported, 'unit')}`, needs_review: 'needs a person' }[
      status as string
    ] ?? `is ${status}`;
  return `${source} ${news} (job ${id}). ${halt?.message ?? ''}`
    .trim()
    .slice(0, LONGEST_MESSAGE)
    .toWellFormed();
}

/** A file's name must not be able to mention everyone, or to pass for a link. */
export function messageFor(form: Form, job: JobView, status: JobStatus): { type: string; body: string } {
  const text = sentence(job, status);
  const json = (value: object) => ({ type: 'application/json', body: JSON.stringify(value) });
  if (form === 'ntfy') return { type: 'text/plain; charset=utf-8', body: text };
  if (form === 'slack')
    return json({
      text: text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      mrkdwn: false,
    });
  if (form === 'discord')
    return json({ content: text.replace(/[\\*_~`|[\]<>#]/g, '\\$&'), allowed_mentions: { parse: [] } });
  return json({ type: `job.${status}`, timestamp: job.updatedAt, data: job });
}

/** As Standard Webhooks has it, so that its libraries can verify them. */
export function signatureHeaders(
  secret: string | undefined,
  id: string,
  body: string,
): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = { 'webhook-id': id, 'webhook-timestamp': timestamp };
  if (!secret) return headers;
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret;
  return {
    ...headers,
    'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
  };
}
