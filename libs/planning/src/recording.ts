import type { Estimate, JobRequest, JobSettings, Settings, Unit } from '#contracts';
import { looksLikeMedia } from '#providers/media/signature';
import { isTrusted } from '#providers/origins';
import { open } from 'node:fs/promises';
import { estimate } from './estimate.js';

/** Takes a file's path or its bytes. */
export async function isRecording(content: string | Buffer): Promise<boolean> {
  if (typeof content !== 'string') return looksLikeMedia(content.subarray(0, 512));
  const file = await open(content);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(512)).finally(() => file.close());
  return looksLikeMedia(buffer.subarray(0, bytesRead));
}

/** Whether OPENAI_API_KEY is that of the compatible server that translates, and so not one to send to OpenAI. */
function keyIsAnothers({ engine = 'openai', baseUrl }: JobRequest, settings: Settings): boolean {
  const hasAddress = settings.OPENAI_BASE_URL ?? settings.OPENAI_TRANSCRIPTION_BASE_URL;
  return engine === 'openai' && !!baseUrl && isTrusted(baseUrl, settings) && !hasAddress;
}

/** A recording is fitted and comes out as SRT, unless the request says otherwise. */
export async function forRecording(request: JobRequest, settings: Settings): Promise<JobRequest> {
  const { findSpeechEngine, isSetUp, speechEngines } = await import('#providers/speech/index');
  // They are settled now, so that setting a key later makes the same command another job.
  const engines =
    request.speechEngines?.map(findSpeechEngine) ??
    speechEngines.filter(
      (engine) => isSetUp(engine, settings) && !(engine.id === 'openai' && keyIsAnothers(request, settings)),
    );
  const transcribed = request.subtitleTrack === undefined;
  return {
    ...request,
    format: request.format ?? 'srt',
    fit: request.fit ?? (transcribed || undefined),
    speechEngines: transcribed ? engines.map(({ id }) => id) : [],
  };
}

/** Usual speech: 150 words a minute, in cues of ten words. */
const USUAL_CUE = { ms: 4000, text: 'word '.repeat(11) };

/** From a recording's length alone. */
export async function estimateRecording(durationMs: number, settings: JobSettings): Promise<Estimate> {
  const { findSpeechEngine } = await import('#providers/speech/index');
  const units: Unit[] = Array.from({ length: Math.ceil(durationMs / USUAL_CUE.ms) }, () => ({
    id: '',
    checksum: '',
    kind: 'cue',
    text: USUAL_CUE.text,
  }));
  const text = estimate({ units }, settings);
  const speech = (settings.speechEngines ?? []).reduce(
    (sum, id) => sum + (findSpeechEngine(id).price.usdPerMinute * durationMs) / 60_000,
    0,
  );
  return {
    ...text,
    usd: text.usd === null ? null : text.usd + speech,
    seconds: text.seconds + Math.ceil(durationMs / 20_000),
  };
}
