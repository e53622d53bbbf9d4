import type { ClientOptions } from 'minio';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';

const SILENCE_MS = 60_000;

function request(options: RequestOptions, onResponse: (response: IncomingMessage) => void) {
  let response: IncomingMessage | undefined;
  const send = options.protocol === 'https:' ? httpsRequest : httpRequest;
  const outgoing = send({ ...options, timeout: SILENCE_MS }, (incoming) => {
    response = incoming.on('timeout', () => cutIfSilent(incoming));
    onResponse(incoming);
  });
  // Timers run before sockets are read, so here and below the socket gets its turn first.
  return outgoing.on('timeout', () => setImmediate(() => response ?? outgoing.destroy(silence())));
}

/** Bytes that wait unread, here or in the system, mean a slow reader, such as a paused player, and not a silent server. */
function cutIfSilent(incoming: IncomingMessage): void {
  if (incoming.complete) return;
  const { socket, readableLength } = incoming;
  const { bytesRead } = socket;
  setImmediate(() => {
    if (incoming.complete) return;
    if (readableLength > 0 || socket.bytesRead > bytesRead) incoming.setTimeout(SILENCE_MS);
    else incoming.destroy(silence());
  });
}

function silence(): Error {
  return Object.assign(new Error(`The S3 server was silent for ${SILENCE_MS / 1000} s.`), {
    code: 'ETIMEDOUT',
  });
}

/** MinIO's client has no time limit. This one is on silence, so a transfer that moves may take any time. */
export const s3Transport = { request } as NonNullable<ClientOptions['transport']>;
