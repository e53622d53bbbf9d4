import type { JobView } from '#contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { path, send, unreachable, type Address } from './transport.js';

/** A stream that breaks after this long was probably cut by a proxy, so it is opened again. */
const SOUND_STREAM_MS = 1000;

export async function watchJob(
  address: Address,
  id: string,
  show?: (job: JobView) => void,
  signal?: AbortSignal,
): Promise<JobView> {
  for (;;) {
    const opened = Date.now();
    const response = await send(address, path`v1/jobs/${id}/events`, { signal });
    const events = response
      .body!.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    const next = () =>
      events.read().then(
        ({ value }) => value,
        () => undefined,
      );
    for (let event = await next(); event && !signal?.aborted; event = await next()) {
      const job = JSON.parse(event.data) as JobView;
      show?.(job);
      if (job.status !== 'running') return job;
    }
    signal?.throwIfAborted();
    if (Date.now() - opened < SOUND_STREAM_MS) throw unreachable(address.url);
  }
}
