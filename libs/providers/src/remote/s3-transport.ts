import type { ClientOptions } from 'minio';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';

const SILENCE_MS = 60_000;

function request(options: RequestOptions, onResponse: (response: IncomingMessage) => void) {
  let response: IncomingMessage | undefined;
  const send = options.protocol === 'https:' ? httpsRequest : httpRequest;
  const outgoing = send({ ...options, timeout: SILENCE_MS }, (incoming) => {
    response = incoming.on('timeout', () => {
      if (incoming.complete) return;
      // Bytes that wait unread mean a slow reader, such as a paused player, and not a silent server.
      if (incoming.readableLength > 0) incoming.setTimeout(SILENCE_MS);
      else incoming.destroy(silence());
    });
    onResponse(incoming);
  });
  return outgoing.on('timeout', () => response ?? outgoing.destroy(silence()));
}

function silence(): Error {
  return Object.assign(new Error(`The S3 server was silent for ${SILENCE_MS / 1000} s.`), {
    code: 'ETIMEDOUT',
  });
}

/** MinIO's client has no time limit. This one is on silence, so a transfer that moves may take any time. */
export const s3Transport = { request } as NonNullable<ClientOptions['transport']>;
