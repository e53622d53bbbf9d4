import type { JobView } from '#contracts';
import { sha256 } from '#runtime';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Callers } from '../access/callers.js';
import { KEY_CACHE_MS } from '../access/keys.js';
import type { Caller } from '../http/caller.js';
import { Limits } from '../http/limits.js';
import { Progress } from './progress.js';

const KEEP_ALIVE_MS = 15_000;

const eventId = (data: string) => sha256(data).slice(0, 16);

/** Each event is the whole job, so a client that connects again has missed nothing. It ends when the job stops. */
@Injectable()
export class EventStream {
  constructor(
    private readonly progress: Progress,
    private readonly callers: Callers,
    private readonly limits: Limits,
  ) {}

  async open({ tenant, key }: Caller, first: JobView, reply: FastifyReply): Promise<void> {
    const { request, raw } = reply;
    // Tells a browser that has seen the end to stop connecting again.
    if (first.status !== 'running' && request.headers['last-event-id'] === eventId(JSON.stringify(first)))
      return reply.status(204).send();
    if (raw.destroyed) return;
    raw.on('close', this.limits.openStream(key ?? tenant));
    reply.hijack();
    raw.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'x-accel-buffering': 'no',
    });

    let last = { data: '', at: 0 };
    const show = (view: JobView) => {
      const data = JSON.stringify(view);
      if (data === last.data && Date.now() - last.at < KEEP_ALIVE_MS) return;
      if (view.status === 'running' && raw.writableNeedDrain) return;
      last = { data, at: Date.now() };
      raw.write(`id: ${eventId(data)}\ndata: ${data}\n\n`);
      if (view.status !== 'running') end();
    };
    const end = () => {
      unwatch();
      clearInterval(recheck);
      raw.end();
    };
    const unwatch = this.progress.watch({ tenant, id: first.id, show, end });
    const recheck = setInterval(
      () =>
        void this.callers.of(request).then(
          (caller) => caller ?? end(),
          () => undefined,
        ),
      2 * KEY_CACHE_MS,
    ).unref();
    raw.on('close', end);
    show(first);
  }
}
