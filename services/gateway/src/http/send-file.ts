import type { FastifyReply } from 'fastify';
import type { Readable } from 'node:stream';

export async function mediaTypeOf(name: string): Promise<string> {
  return (await import('mime')).default.getType(name) ?? 'application/octet-stream';
}

/** A translated web page is the user's own markup and must not run as the gateway's, so only reports are shown inline. */
export async function sendFile(
  reply: FastifyReply,
  file: { name: string; mediaType: string; inline?: boolean },
  content: Readable | Uint8Array,
) {
  const { name, mediaType, inline } = file;
  const encodedName = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  const plainName = name.replace(/[^\w. -]/g, '_');
  await reply
    .headers({
      'content-type': mediaType.startsWith('text/') ? `${mediaType.split(';')[0]}; charset=utf-8` : mediaType,
      'content-disposition': `${inline ? 'inline' : 'attachment'}; filename="${plainName}"; filename*=UTF-8''${encodedName}`,
      'content-security-policy':
        "default-src 'none'; style-src 'unsafe-inline'; sandbox allow-downloads allow-same-origin",
      'x-content-type-options': 'nosniff',
    })
    .send(
      content instanceof Uint8Array
        ? Buffer.from(content.buffer, content.byteOffset, content.length)
        : content,
    );
}
