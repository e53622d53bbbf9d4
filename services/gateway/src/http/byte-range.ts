import type { FastifyReply } from 'fastify';
import { Refusal } from './problems.js';

/** The one range that a request asks for, with `end` inclusive. Any other form gets the whole, as RFC 9110 allows. */
export function rangeAsked(reply: FastifyReply, size: number, etag: string) {
  const { range = '', 'if-range': version = etag } = reply.request.headers;
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(range) ?? [];
  if ((!first && !last) || version !== etag) return undefined;
  const start = first ? Number(first) : Math.max(0, size - Number(last));
  const end = first && last ? Math.min(Number(last), size - 1) : size - 1;
  if (start <= end) return { start, end };
  void reply.header('content-range', `bytes */${size}`);
  throw new Refusal(416, `That range is not within the file's ${size} bytes.`);
}
