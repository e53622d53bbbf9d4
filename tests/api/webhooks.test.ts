import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { until } from '../support/until.js';
import { doomedFilm, film, startGateway } from './gateway.js';

const SECRET = Buffer.from('a secret of some length');
const received = [];
const at = (path) => received.filter(({ url }) => url === path);
let receiver, origin, gateway;

beforeAll(async () => {
  receiver = createServer(async (request, response) => {
    received.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(request.url === '/flaky' && at('/flaky').length === 1 ? 503 : 200).end();
  }).listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  origin = `http://127.0.0.1:${receiver.address().port}`;
  gateway = await startGateway({
    DRAGOMAN_WEBHOOK_ORIGINS: origin,
    DRAGOMAN_WEBHOOK_SECRET: `whsec_${SECRET.toString('base64')}`,
  });
});
afterAll(() => gateway.stop().then(() => receiver.close()));

it('signs a delivery, and tries it again under the same id', async () => {
  const { id } = await gateway.finished(film(), { webhook: `${origin}/flaky` });
  await until(() => at('/flaky').length === 2);
  const [first, { headers, body }] = at('/flaky');
  const signed = `${first.headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', SECRET).update(signed).digest('base64')}`,
  );
  expect(JSON.parse(body)).toMatchObject({ type: 'job.published', data: { id } });
});

it("speaks the forms of ntfy, Slack and Discord, where a file's name stays text", async () => {
  const forms = ['ntfy', 'slack', 'discord'];
  const file = { ...doomedFilm(), name: '<!channel> @everyone.srt' };
  const { id } = await gateway.finished(file, { webhook: forms.map((form) => `${form}+${origin}/${form}`) });
  await until(() => forms.every((form) => at(`/${form}`).length > 0));
  const [ntfy, slack, discord] = forms.map((form) => at(`/${form}`)[0].body);
  const rest = `@everyone.srt needs a person (job ${id}).`;
  expect(ntfy).toBe(`<!channel> ${rest}`);
  expect(JSON.parse(slack)).toEqual({ text: `&lt;!channel&gt; ${rest}`, mrkdwn: false });
  expect(JSON.parse(discord)).toEqual({ content: `\\<!channel\\> ${rest}`, allowed_mentions: { parse: [] } });
});
