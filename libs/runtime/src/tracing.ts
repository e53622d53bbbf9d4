import type { Settings } from '#contracts';
import {
  ROOT_CONTEXT,
  trace,
  type Context,
  type Span,
  type SpanOptions,
  type Tracer,
} from '@opentelemetry/api';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor, type SpanProcessor } from '@opentelemetry/sdk-trace-node';
import { TraceFiles } from './trace-files.js';

export function traceparentOf(span: Span): string {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return `00-${traceId}-${spanId}-0${traceFlags & 1}`;
}

function contextOf(traceparent: string | null | undefined): Context {
  const [, traceId, spanId, flags] =
    /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/.exec(traceparent ?? '') ?? [];
  if (!traceId || !spanId) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId,
    spanId,
    traceFlags: parseInt(flags!, 16),
    isRemote: true,
  });
}

async function otlpProcessor(settings: Settings): Promise<SpanProcessor | undefined> {
  const base = settings.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/$/, '');
  const url = settings.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? (base && `${base}/v1/traces`);
  if (!url || settings.OTEL_TRACES_EXPORTER === 'none' || settings.OTEL_SDK_DISABLED === 'true')
    return undefined;
  const protocol = settings.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? settings.OTEL_EXPORTER_OTLP_PROTOCOL;
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  return new BatchSpanProcessor(new OTLPTraceExporter({ url }));
}

/** Each service has its own name in a trace, also when all run in one process. Spans hold no user text. */
export class Tracing {
  private readonly tracers = new Map<string, Tracer>();

  private constructor(private readonly spanProcessors: SpanProcessor[]) {}

  /** With a folder, each trace is also kept there as a file. */
  static async open(settings: Settings, folder: string | undefined): Promise<Tracing> {
    const processor = await otlpProcessor(settings);
    return new Tracing(
      [processor, folder && new BatchSpanProcessor(new TraceFiles(folder))].filter((each) => !!each),
    );
  }

  start(service: string, name: string, parent: string | null | undefined, options: SpanOptions): Span {
    if (!this.tracers.has(service)) {
      const resource = resourceFromAttributes({
        'service.name': `dragoman-${service}`,
        'service.namespace': 'dragoman',
      });
      const provider = new BasicTracerProvider({ resource, spanProcessors: this.spanProcessors });
      this.tracers.set(service, provider.getTracer('dragoman'));
    }
    return this.tracers.get(service)!.startSpan(name, options, contextOf(parent));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.spanProcessors.map((processor) => processor.shutdown()));
  }
}
