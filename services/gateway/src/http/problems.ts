import { BadInput, codeOf, messageOf, type Problem } from '#contracts';
import { Host, isOutage } from '#runtime';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { STATUS_CODES } from 'node:http';

/** A refusal with any status. `more` goes into the problem document. */
export class Refusal extends HttpException {
  constructor(
    status: number,
    detail: string,
    readonly more: object = {},
  ) {
    super(detail, status);
  }
}

const HEADERS: Record<number, object> = { 401: { 'www-authenticate': 'Bearer' }, 429: { 'retry-after': 1 } };

function explain(error: unknown): [status: number, detail: string] | undefined {
  if (error instanceof BadInput) return [400, error.message];
  if (error instanceof HttpException) return [error.getStatus(), error.message];
  if (codeOf(error) === 'ENOSPC' || codeOf(error) === '53100')
    return [507, 'The disk is full; free some space and try again.'];
  // PostgreSQL takes no NUL in a text.
  if (codeOf(error) === '22021') return [400, 'The request holds a character that no name or text may have.'];
  if (isOutage(error)) return [503, 'The database or the store is not answering; try again shortly.'];
  // Fastify's own refusals, such as a body that is too large.
  const { statusCode } = error as { statusCode?: number };
  return statusCode && statusCode < 500 ? [statusCode, messageOf(error)] : undefined;
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly host: Host) {}

  catch(error: unknown, context: ArgumentsHost): void {
    const known = explain(error);
    if (!known) this.host.log.error({ err: error }, 'request failed');
    // A command's own gateway has no log to look in, and no caller but its user.
    const unknown = this.host.transient ? messageOf(error) : 'The server met a fault; its log has the cause.';
    const [status, detail] = known ?? [500, unknown];
    const problem: Problem = { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail };
    void context
      .switchToHttp()
      .getResponse<FastifyReply>()
      .status(status)
      .headers({ ...HEADERS[status] })
      .type('application/problem+json')
      .send({ ...problem, ...(error instanceof Refusal && error.more) });
  }
}
