import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { verifyFile } from '../files.js';
import type { Delivery, ReleaseFile } from '../port.js';
import type { YouTubeApi } from './api.js';
import { progressIn, record } from './progress.js';
import { imageType, type Wanted } from './video.js';

/** Tells our track from those that YouTube or the owner adds. */
const TRACK_NAME = 'Dragoman';

async function contentOf(file: ReleaseFile, { signal }: Delivery): Promise<Buffer> {
  await verifyFile(file, signal);
  return readFile(file.path);
}

/** Returns notes for the person who approves. */
export async function setThumbnail(
  api: YouTubeApi,
  videoId: string,
  { thumbnail }: Wanted,
  delivery: Delivery,
): Promise<string[]> {
  if (thumbnail?.sha256 === (await progressIn(delivery.memo)).thumbnail) return [];
  if (!thumbnail) return ['YouTube keeps the earlier thumbnail; give another to replace it.'];
  const { ok } = await api.call(
    'POST',
    `/upload/youtube/v3/thumbnails/set?uploadType=media&videoId=${videoId}`,
    {
      body: await contentOf(thumbnail, delivery),
      headers: { 'content-type': imageType(thumbnail)! },
      expected: ['forbidden'],
    },
  );
  if (!ok)
    return [
      'YouTube shows a frame in place of the thumbnail; verify the channel at https://www.youtube.com/verify to allow one.',
    ];
  await record(delivery.memo, { thumbnail: thumbnail.sha256 });
  return [];
}

function multipart(resource: object, content: Uint8Array) {
  const boundary = randomUUID();
  const part = (type: string) => `--${boundary}\r\nContent-Type: ${type}\r\n\r\n`;
  return {
    headers: { 'content-type': `multipart/related; boundary=${boundary}` },
    body: new Blob([
      part('application/json'),
      JSON.stringify(resource),
      '\r\n',
      part('application/octet-stream'),
      content,
      `\r\n--${boundary}--`,
    ]),
  };
}

/** A track costs 400 of the day's 10,000 units, so it is sent only when it has changed. */
export async function setCaptions(
  api: YouTubeApi,
  videoId: string,
  { captions, snippet }: Wanted,
  delivery: Delivery,
): Promise<void> {
  const language = snippet.defaultLanguage;
  const version = captions && `${language} ${captions.sha256}`;
  if (version === (await progressIn(delivery.memo)).captions) return;
  const content = captions && (await contentOf(captions, delivery));
  // Until the end it is not known what the video holds.
  await record(delivery.memo, { captions: 'changing' });
  const tracks = await api.list<{ id: string; snippet: { name: string; language: string } }>('captions', {
    part: 'snippet',
    videoId,
  });
  const ours = tracks.filter((track) => track.snippet.name === TRACK_NAME);
  const kept =
    content && ours.find((track) => track.snippet.language.toLowerCase() === language.toLowerCase());
  for (const { id } of ours.filter((track) => track !== kept)) {
    await api.call('DELETE', `/youtube/v3/captions?id=${encodeURIComponent(id)}`, { expected: [404] });
  }
  const address = '/upload/youtube/v3/captions?uploadType=multipart';
  if (kept) await api.call('PUT', `${address}&part=id`, multipart({ id: kept.id }, content));
  else if (content)
    await api.call(
      'POST',
      `${address}&part=snippet`,
      multipart({ snippet: { videoId, language, name: TRACK_NAME } }, content),
    );
  await record(delivery.memo, { captions: version });
}
