import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { ProviderError } from '../../provider-error.js';
import type { Delivery, ReleaseFile } from '../port.js';
import { unreadable, type YouTubeApi } from './api.js';
import { progressIn, type Progress } from './progress.js';
import { statusOf, type Video, type Wanted } from './video.js';

/** A multiple of 256 KiB, as the protocol asks. */
const CHUNK_BYTES = 8 * 2 ** 20;
const TYPE = 'video/*';

export const MARKER = /^dragoman-[\da-f]{8}$/;

/** The video's id once all has arrived, else how many bytes have. */
type Position = { videoId: string } | { stored: number } | 'expired';

async function put(api: YouTubeApi, session: string, range: string, body?: Uint8Array): Promise<Position> {
  const headers = { 'content-range': `bytes ${range}`, 'content-type': TYPE };
  const reply = await api.call<Video>('PUT', session, { body, headers, expected: [308, 404, 410] });
  if (reply.status === 308)
    return { stored: Number(/-(\d+)$/.exec(reply.headers.get('range') ?? '')?.[1] ?? -1) + 1 };
  if (!reply.ok) return 'expired';
  if (!reply.body?.id) throw unreadable();
  return { videoId: reply.body.id };
}

async function findMarked(api: YouTubeApi, marker: string): Promise<string | undefined> {
  const [channel] = await api.list<{ contentDetails: { relatedPlaylists: { uploads: string } } }>(
    'channels',
    { part: 'contentDetails', mine: 'true' },
  );
  if (!channel) return undefined;
  const query = {
    part: 'contentDetails',
    playlistId: channel.contentDetails.relatedPlaylists.uploads,
    maxResults: '50',
  };
  const latest = await api.list<{ contentDetails: { videoId: string } }>('playlistItems', query);
  if (latest.length === 0) return undefined;
  const videos = await api.list<Video>('videos', {
    part: 'snippet,status',
    id: latest.map((item) => item.contentDetails.videoId).join(),
  });
  return videos.find(
    ({ snippet, status }) =>
      snippet.tags?.includes(marker) && ['uploaded', 'processed'].includes(status.uploadStatus),
  )?.id;
}

/** Where an interrupted upload stands. One that ended unseen and has since expired is found by its tag. */
export async function positionOf(api: YouTubeApi, { session, marker, size }: Progress): Promise<Position> {
  if (!session || !marker) return 'expired';
  const position = await put(api, session, `*/${size}`);
  const videoId = position === 'expired' ? await findMarked(api, marker) : undefined;
  return videoId ? { videoId } : position;
}

async function start(api: YouTubeApi, { snippet, video }: Wanted, { memo }: Delivery): Promise<void> {
  const marker = `dragoman-${randomUUID().slice(0, 8)}`;
  const { headers } = await api.call(
    'POST',
    '/upload/youtube/v3/videos?uploadType=resumable&part=snippet,status',
    {
      json: { snippet: { ...snippet, tags: [marker] }, status: statusOf('private') },
      headers: { 'x-upload-content-length': String(video.size), 'x-upload-content-type': TYPE },
    },
  );
  const session = headers.get('location');
  if (!session) throw unreadable();
  await memo.set({ video: video.sha256, size: video.size, session, marker } satisfies Progress);
}

async function sendChunk(api: YouTubeApi, session: string, { path, size }: ReleaseFile, start: number) {
  const end = Math.min(start + CHUNK_BYTES, size) - 1;
  const position = await put(
    api,
    session,
    `${start}-${end}/${size}`,
    await buffer(createReadStream(path, { start, end })),
  );
  if (
    position === 'expired' ||
    ('stored' in position && (position.stored <= start || position.stored >= size))
  ) {
    throw new ProviderError('passing', 'YouTube broke off the upload.');
  }
  return position;
}

/** Uploads the video as private, going on from wherever an earlier call stopped. */
export async function uploadVideo(api: YouTubeApi, wanted: Wanted, delivery: Delivery): Promise<string> {
  const { video } = wanted;
  const { memo, onProgress } = delivery;
  let position = await positionOf(api, await progressIn(memo));
  if (position === 'expired') {
    await start(api, wanted, delivery);
    position = { stored: 0 };
  }
  const { session } = await progressIn(memo);
  while ('stored' in position) {
    onProgress?.(position.stored, video.size);
    position = await sendChunk(api, session!, video, position.stored);
  }
  await memo.set({
    video: video.sha256,
    videoId: position.videoId,
    uploadedAt: Date.now(),
  } satisfies Progress);
  onProgress?.(video.size, video.size);
  return position.videoId;
}
