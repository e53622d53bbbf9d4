import { randomBytes, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { startScripted } from './archive-and-youtube.js';
import { CLIENT, googleOAuth } from './youtube-oauth.js';

const GRAIN = 256 * 1024;

export const youtubeError = (status, reason, message = `The request failed: ${reason}.`) => ({
  status,
  body: { error: { code: status, message, errors: [{ reason }] } },
});

function faultIn({ title = '', description = '', categoryId }) {
  if (!title || [...title].length > 100 || /[<>]/.test(title)) return youtubeError(400, 'invalidTitle');
  if (Buffer.byteLength(description) > 5000 || /[<>]/.test(description))
    return youtubeError(400, 'invalidDescription');
  return categoryId ? undefined : youtubeError(400, 'invalidCategoryId');
}

function partsOf({ headers, body }) {
  const boundary = /^multipart\/related; boundary=(.+)/.exec(headers['content-type'])[1];
  const parts = `\r\n${body}`.split(`\r\n--${boundary}`).slice(1, 3);
  const [resource, content] = parts.map((part) => part.slice(part.indexOf('\r\n\r\n') + 4));
  return { resource: JSON.parse(resource), content };
}

/**
 * The YouTube Data API with Google's sign-in.
 *
 * - `videos`: by id, `{snippet, status, bytes, thumbnail, captions}`; `uploaded`: every id there has been
 * - `sessions`: the uploads started, each of which makes a video of its own
 * - `everPublic`: `{id, title, description}` for each state of a video that was not private
 * - `uploadStatus`: what a new video shows; `verified`: whether thumbnails are allowed
 * - `keepAtMost`: bytes stored of each chunk; `expireSessions()`, `revoke()`
 * - `signedIn(path)`: writes working credentials, and returns the settings that use them
 */
export async function startYouTube() {
  const state = {
    videos: new Map(),
    uploaded: [],
    sessions: new Map(),
    everPublic: [],
    uploadStatus: 'processed',
    verified: true,
    keepAtMost: Infinity,
    consent: 'allow',
    tokenSeconds: 3599,
    accessTokens: new Set(),
    refreshTokens: new Set(),
  };
  const oauth = googleOAuth(state);
  const shown = ({ id, snippet, status }) => ({ id, snippet, status });
  const statusFrom = (given, uploadStatus) => ({
    privacyStatus: 'public',
    embeddable: false,
    ...given,
    uploadStatus,
  });

  function changed(video) {
    const { id, snippet, status } = video;
    if (status.privacyStatus !== 'private')
      state.everPublic.push({ id, title: snippet.title, description: snippet.description });
    return { body: shown(video) };
  }

  function startUpload({ url, headers, body }) {
    const { snippet = {}, status } = JSON.parse(body);
    const total = Number(headers['x-upload-content-length']);
    const fault = faultIn(snippet) ?? (total > 0 ? undefined : youtubeError(400, 'mediaBodyRequired'));
    if (fault) return fault;
    const id = randomUUID();
    // A part that the query does not name is ignored.
    const named = url.searchParams.get('part').split(',').includes('status');
    state.sessions.set(id, { snippet, status: named ? status : undefined, total, bytes: Buffer.alloc(0) });
    return { headers: { location: `${url.origin}${url.pathname}?uploadType=resumable&upload_id=${id}` } };
  }

  function continueUpload({ url, headers, body }) {
    const session = state.sessions.get(url.searchParams.get('upload_id'));
    if (!session || session.expired) return youtubeError(404, 'notFound');
    const [, first, last, total] = (
      /^bytes (?:\*|(\d+)-(\d+))\/(\d+)$/.exec(headers['content-range']) ?? []
    ).map(Number);
    if (total !== session.total) return youtubeError(400, 'badContent');
    if (body.length > 0 && !session.video) {
      const fits = last - first + 1 === body.length && (last + 1 === total || body.length % GRAIN === 0);
      if (first !== session.bytes.length || !fits) return youtubeError(400, 'badContent');
      session.bytes = Buffer.concat([session.bytes, body.subarray(0, state.keepAtMost)]);
    }
    const { snippet, status, bytes } = session;
    if (bytes.length < total)
      return { status: 308, headers: bytes.length > 0 ? { range: `bytes=0-${bytes.length - 1}` } : {} };
    if (!session.video) {
      const id = randomBytes(8).toString('base64url');
      session.video = { id, snippet, status: statusFrom(status, state.uploadStatus), bytes, captions: [] };
      state.videos.set(id, session.video);
      state.uploaded.push(id);
      changed(session.video);
    }
    return { status: 201, body: shown(session.video) };
  }

  /** An update replaces the whole of each part that it names. */
  function update({ url, body }) {
    const { id, snippet = {}, status } = JSON.parse(body);
    const [video, parts] = [state.videos.get(id), url.searchParams.get('part').split(',')];
    if (!video) return youtubeError(404, 'videoNotFound');
    if (parts.includes('snippet')) {
      if (faultIn(snippet)) return faultIn(snippet);
      video.snippet = snippet;
    }
    if (parts.includes('status')) video.status = statusFrom(status, video.status.uploadStatus);
    return changed(video);
  }

  const ofVideo = (name, act) => (request) => {
    const video = state.videos.get(request.url.searchParams.get(name));
    return video ? act(video, request) : youtubeError(404, 'videoNotFound');
  };
  const tracks = () => [...state.videos.values()].flatMap(({ captions }) => captions);
  const items = (list) => ({ body: { items: list } });

  const routes = {
    'POST /upload/youtube/v3/videos': startUpload,
    'PUT /upload/youtube/v3/videos': continueUpload,
    'PUT /youtube/v3/videos': update,
    'GET /youtube/v3/videos': ({ url }) =>
      items(
        url.searchParams
          .get('id')
          .split(',')
          .flatMap((id) => state.videos.get(id) ?? [])
          .map(shown),
      ),
    'DELETE /youtube/v3/videos': ofVideo('id', ({ id }) => (state.videos.delete(id), { status: 204 })),
    'GET /youtube/v3/channels': () =>
      items([{ contentDetails: { relatedPlaylists: { uploads: 'UUchannel' } } }]),
    'GET /youtube/v3/playlistItems': () =>
      state.videos.size === 0
        ? youtubeError(404, 'playlistNotFound')
        : items([...state.videos.keys()].reverse().map((videoId) => ({ contentDetails: { videoId } }))),
    'POST /upload/youtube/v3/thumbnails/set': ofVideo('videoId', (video, { body }) => {
      if (!state.verified) return youtubeError(403, 'forbidden');
      video.thumbnail = body;
      return items([]);
    }),
    'GET /youtube/v3/captions': ofVideo('videoId', ({ captions }) =>
      items(captions.map(({ id, snippet }) => ({ id, snippet }))),
    ),
    'POST /upload/youtube/v3/captions'(request) {
      const { resource, content } = partsOf(request);
      const { videoId, language, name } = resource.snippet;
      const { captions } = state.videos.get(videoId);
      if (captions.some(({ snippet }) => snippet.language === language && snippet.name === name))
        return youtubeError(409, 'captionExists');
      captions.push({ id: randomUUID(), snippet: resource.snippet, content });
      return { body: { id: captions.at(-1).id } };
    },
    'PUT /upload/youtube/v3/captions'(request) {
      const { resource, content } = partsOf(request);
      tracks().find(({ id }) => id === resource.id).content = content;
      return { body: resource };
    },
    'DELETE /youtube/v3/captions'({ url }) {
      for (const video of state.videos.values())
        video.captions = video.captions.filter(({ id }) => id !== url.searchParams.get('id'));
      return { status: 204 };
    },
  };

  const server = await startScripted((request) => {
    const name = `${request.method} ${request.url.pathname}`;
    if (name === 'GET /auth') return oauth.consent(request);
    if (name === 'POST /token') return oauth.token(request);
    if (!state.accessTokens.has(request.headers.authorization?.replace(/^Bearer /, '')))
      return youtubeError(401, 'authError');
    return routes[name]?.(request) ?? youtubeError(404, 'notFound');
  });
  const settings = {
    YOUTUBE_CLIENT_ID: CLIENT.client_id,
    YOUTUBE_CLIENT_SECRET: CLIENT.client_secret,
    DRAGOMAN_YOUTUBE_BASE_URL: server.url,
    DRAGOMAN_YOUTUBE_TOKEN_URL: `${server.url}/token`,
    DRAGOMAN_YOUTUBE_AUTH_URL: `${server.url}/auth`,
    DRAGOMAN_TRUSTED_ORIGINS: server.url,
  };
  return Object.assign(state, server, {
    settings,
    signedIn(path) {
      writeFileSync(path, JSON.stringify(oauth.credentials()), { mode: 0o600 });
      return { ...settings, DRAGOMAN_YOUTUBE_CREDENTIALS: path };
    },
    expireSessions: () => state.sessions.forEach((session) => (session.expired = true)),
    revoke: () => [state.accessTokens, state.refreshTokens].forEach((tokens) => tokens.clear()),
  });
}
