import type { ReadableSpan, SpanExporter } from '@opentelemetry/sdk-trace-node';
import { appendFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';

const [SUCCESS, FAILED] = [0, 1];

export const traceFile = (folder: string, traceId: string) => join(folder, `${traceId}.jsonl`);

/** Keeps each trace as JSON Lines, a span a line, for an installation that has no collector. */
export class TraceFiles implements SpanExporter {
  constructor(private readonly folder: string) {}

  export(spans: ReadableSpan[], done: Parameters<SpanExporter['export']>[1]): void {
    this.write(spans).then(
      () => done({ code: SUCCESS }),
      () => done({ code: FAILED }),
    );
  }

  shutdown(): Promise<void> {
    return Promise.resolve();
  }

  private async write(spans: readonly ReadableSpan[]): Promise<void> {
    const lines = new Map<string, string>();
    for (const span of spans) {
      const { traceId, spanId } = span.spanContext();
      const { name, attributes, status, resource, parentSpanContext } = span;
      const [start, end] = [span.startTime, span.endTime].map(
        ([seconds, nanos]) => new Date(seconds * 1000 + nanos / 1e6),
      );
      const line = {
        spanId,
        parentSpanId: parentSpanContext?.spanId,
        service: resource.attributes['service.name'],
        name,
        start,
        end,
        status,
        attributes,
      };
      lines.set(traceId, `${lines.get(traceId) ?? ''}${JSON.stringify(line)}\n`);
    }
    await mkdir(this.folder, { recursive: true });
    for (const [traceId, text] of lines) await appendFile(traceFile(this.folder, traceId), text);
  }
}
