import type { FastifyReply, FastifyRequest } from 'fastify';

export function sessionIn({ headers }: FastifyRequest): string | undefined {
  return /(?:^|; *)dragoman_session=([\w-]+)/.exec(headers.cookie ?? '')?.[1];
}

/**
 * With no Path, a browser scopes it to the API under whatever sub-path it sees.
 * It is Secure unless the page itself is on plain HTTP, where a browser would drop it.
 */
export function setSession(reply: FastifyReply, secret: string, seconds: number): void {
  const secure = reply.request.headers.origin?.startsWith('http:') ? '' : '; Secure';
  void reply.header(
    'set-cookie',
    `dragoman_session=${secret}; Max-Age=${seconds}; HttpOnly; SameSite=Strict${secure}`,
  );
}
