import { BadInput, LARGEST_DOCUMENT, type JobRequest, type Settings } from '#contracts';
import { isTrusted } from '#providers/origins';

/** Whether OPENAI_API_KEY is that of the compatible server that translates, and so not one to send to OpenAI. */
function keyIsAnothers({ engine = 'openai', baseUrl }: JobRequest, settings: Settings): boolean {
  const hasAddress = settings.OPENAI_BASE_URL ?? settings.OPENAI_TRANSCRIPTION_BASE_URL;
  return engine === 'openai' && !!baseUrl && isTrusted(baseUrl, settings) && !hasAddress;
}

/** Speech is fitted and comes out as SRT, and a subtitle track in its own format, unless the request says otherwise. */
async function forRecording(request: JobRequest, settings: Settings): Promise<JobRequest> {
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
    format: request.format ?? (transcribed ? 'srt' : undefined),
    fit: request.fit ?? (transcribed || undefined),
    speechEngines: transcribed ? engines.map(({ id }) => id) : [],
  };
}

/** A request as it applies to this kind of file. */
export async function fitRequest(
  request: JobRequest,
  { name, size, recording }: { name: string; size: number; recording: boolean },
  settings: Settings,
): Promise<JobRequest> {
  if (recording) return forRecording(request, settings);
  if (size > LARGEST_DOCUMENT)
    throw new BadInput(`${name} is no recording, and is over the limit of 2 GiB for a document; split it.`);
  return { ...request, speechEngines: undefined };
}
