import { BadInput } from '#contracts';
import { ProviderError } from '../../provider-error.js';
import { verifyFile } from '../files.js';
import type { Delivery, ReleaseTarget } from '../port.js';
import { baseUrl, YouTubeApi } from './api.js';
import { credentialsPath, readCredentials, RENEW, tokenUrl } from './credentials.js';
import { setCaptions, setThumbnail } from './extras.js';
import { progressIn, record } from './progress.js';
import { MARKER, positionOf, uploadVideo } from './upload.js';
import { hasWording, statusOf, wantedOf, type Video, type Wanted } from './video.js';

const PROCESSING_WAIT_MS = 30_000;
/** For this long after its upload, a video that is not listed is taken to be late and not deleted. */
const LISTING_LAG_MS = 600_000;

const watchUrl = (id: string) => `https://www.youtube.com/watch?v=${id}`;

async function readVideo(api: YouTubeApi, { memo }: Delivery): Promise<Video | undefined> {
  const { videoId, uploadedAt = 0 } = await progressIn(memo);
  if (!videoId) return undefined;
  const [video] = await api.list<Video>('videos', { part: 'snippet,status', id: videoId });
  if (!video && Date.now() - uploadedAt < LISTING_LAG_MS) {
    throw new ProviderError('busy', 'YouTube does not list the video yet.', PROCESSING_WAIT_MS);
  }
  return video?.status.uploadStatus === 'deleted' ? undefined : video;
}

async function stagedVideo(api: YouTubeApi, delivery: Delivery): Promise<Video> {
  const video = await readVideo(api, delivery);
  if (!video)
    throw new ProviderError(
      'rejected',
      'The staged video is no longer on the channel; stage the release again.',
    );
  const { uploadStatus, failureReason, rejectionReason } = video.status;
  if (uploadStatus === 'failed' || uploadStatus === 'rejected') {
    throw new ProviderError(
      'rejected',
      `YouTube turned the video down (${rejectionReason ?? failureReason ?? uploadStatus}); see YouTube Studio, then abort the release or change the video.`,
    );
  }
  return video;
}

/** Neither staging nor aborting may touch a video that an approval has made public. */
async function refuseIfReleased(api: YouTubeApi, delivery: Delivery): Promise<void> {
  if (!(await progressIn(delivery.memo)).approved) return;
  if ((await readVideo(api, delivery))?.status.privacyStatus === 'public') {
    throw new ProviderError(
      'rejected',
      'The video is already public; change or remove it in YouTube Studio.',
    );
  }
}

async function discard(api: YouTubeApi, { memo }: Delivery): Promise<void> {
  const progress = await progressIn(memo);
  const found = progress.videoId ? { videoId: progress.videoId } : await positionOf(api, progress);
  if (found !== 'expired' && 'videoId' in found) {
    await api.call('DELETE', `/youtube/v3/videos?id=${found.videoId}`, { expected: [404] });
  }
  await memo.set({});
}

async function setPrivacy(
  api: YouTubeApi,
  { id, status }: Video,
  privacy: 'private' | 'public',
): Promise<void> {
  const { body } = await api.call<Partial<Video>>('PUT', '/youtube/v3/videos?part=status', {
    json: { id, status: statusOf(privacy, status) },
  });
  if (body?.status?.privacyStatus === privacy) return;
  throw new ProviderError(
    body?.status ? 'rejected' : 'passing',
    `YouTube did not make the video ${privacy}; see YouTube Studio.`,
  );
}

/** Gives a private video the release's wording, thumbnail and captions. Returns notes. */
async function dress(api: YouTubeApi, video: Video, wanted: Wanted, delivery: Delivery): Promise<string[]> {
  const { id, snippet, status } = video;
  if (status.privacyStatus !== 'private' || status.publishAt) await setPrivacy(api, video, 'private');
  const tags = snippet.tags?.filter((tag) => !MARKER.test(tag));
  if (!hasWording(video, wanted.snippet) || tags?.length !== snippet.tags?.length) {
    const json = { id, snippet: { ...wanted.snippet, categoryId: snippet.categoryId, tags } };
    await api.call('PUT', '/youtube/v3/videos?part=snippet', { json });
  }
  const notes = await setThumbnail(api, id, wanted, delivery);
  await setCaptions(api, id, wanted, delivery);
  return notes;
}

export const youtube: Required<ReleaseTarget> = {
  id: 'youtube',
  name: 'YouTube',

  check(settings, release) {
    baseUrl(settings);
    tokenUrl(settings);
    const path = credentialsPath(settings);
    if (!readCredentials(path)) throw new BadInput(`${path} holds no YouTube sign-in; ${RENEW}.`);
    if (release) wantedOf(release);
  },

  async stage(release, delivery) {
    const wanted = wantedOf(release);
    const api = new YouTubeApi(delivery);
    await refuseIfReleased(api, delivery);
    const { video, videoId } = await progressIn(delivery.memo);
    const isStaged = video === wanted.video.sha256 && (await readVideo(api, delivery)) !== undefined;
    if (!isStaged) {
      await verifyFile(wanted.video, delivery.signal);
      if (videoId ?? video !== wanted.video.sha256) await discard(api, delivery);
      await uploadVideo(api, wanted, delivery);
    }
    const staged = await stagedVideo(api, delivery);
    return { url: watchUrl(staged.id), notes: await dress(api, staged, wanted, delivery) };
  },

  async unstage(delivery) {
    const api = new YouTubeApi(delivery);
    await refuseIfReleased(api, delivery);
    await discard(api, delivery);
  },

  async address(_release, { memo }, file) {
    const { videoId } = await progressIn(memo);
    return videoId && (!file || file.role === 'video') ? watchUrl(videoId) : undefined;
  },

  async goPublic(release, delivery) {
    const wanted = wantedOf(release);
    const { video, videoId, approved } = await progressIn(delivery.memo);
    if (!videoId || video !== wanted.video.sha256) {
      throw new ProviderError(
        'rejected',
        'This video has not been staged on YouTube; stage the release, then approve it.',
      );
    }
    const api = new YouTubeApi(delivery);
    const staged = await stagedVideo(api, delivery);
    if (approved && staged.status.privacyStatus === 'public') return watchUrl(videoId);
    await dress(api, staged, wanted, delivery);
    const readBack = await stagedVideo(api, delivery);
    if (!hasWording(readBack, wanted.snippet)) {
      throw new ProviderError(
        'passing',
        'YouTube does not show the approved title and description, so the video stays private.',
      );
    }
    if (readBack.status.uploadStatus !== 'processed') {
      throw new ProviderError('busy', 'YouTube is still processing the video.', PROCESSING_WAIT_MS);
    }
    await record(delivery.memo, { approved: true });
    await setPrivacy(api, readBack, 'public');
    return watchUrl(videoId);
  },
};
