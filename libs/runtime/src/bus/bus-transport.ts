import { EVENTS, SUBJECTS, type Envelope, type ServiceName } from '#contracts';
import { Catch, type RpcExceptionFilter } from '@nestjs/common';
import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { isObservable, lastValueFrom, throwError, type Observable } from 'rxjs';
import type { StepRunner } from '../steps/step-runner.js';
import type { Bus } from './bus.js';

/** Steps that mostly wait for a provider run by the hundred; the provider's lane is what limits them. */
const WAITING_STEPS = 2048;
/** Steps that hold a whole document in memory. */
const WHOLE_DOCUMENT_STEPS = 4;

/** Nest would log a handler's error and hand on a stand-in for it. */
@Catch()
export class RethrowFilter implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** Feeds ordinary `@EventPattern` methods from JetStream or the relay. Nest's own NATS transport is not durable. */
export class BusTransport extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;

  constructor(
    private readonly bus: Bus,
    private readonly runner: () => StepRunner,
    private readonly backlog: () => number,
    private readonly services: readonly ServiceName[],
  ) {
    super();
  }

  listen(started: (error?: unknown) => void): void {
    this.subscribe().then(() => started(), started);
  }

  close(): Promise<void> {
    return this.bus.stopConsuming();
  }

  on(): never {
    throw new Error('The bus has no events of its own.');
  }

  unwrap<T>(): T {
    return this.bus as T;
  }

  private async subscribe(): Promise<void> {
    const runner = this.runner();
    for (const subject of SUBJECTS.filter((each) => this.services.includes(EVENTS[each].consumer))) {
      const handler = this.getHandlerByPattern(subject);
      // Nest chains the handlers of one subject, which would then share an acknowledgement.
      if (!handler || handler.next) throw new Error(`${subject} must have exactly one handler.`);
      const handle = (envelope: Envelope) =>
        runner.run(envelope, async (data, step) => {
          const result: unknown = await handler(data, step);
          if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
        });
      const concurrency = /^(batch|repair|rewrite)\./.test(subject) ? WAITING_STEPS : WHOLE_DOCUMENT_STEPS;
      await this.bus.consume(
        subject,
        concurrency,
        handle,
        subject === 'batch.requested' ? this.backlog : undefined,
      );
    }
  }
}
