import { duration, type Estimate, type JobRequest, type Profile, type Settings } from '#contracts';
import { readFile, stat } from 'node:fs/promises';
import { estimate } from './estimate.js';
import { checkTask, examine, languageOfWork } from './examine.js';
import { fitRequest } from './fit-request.js';
import { settleJob } from './job-settings.js';
import { outlineOf, type Outline } from './outline.js';
import { checkProduction, withCost } from './production.js';
import { estimateRecording, isRecording } from './recording.js';

export interface Preview extends Outline {
  source: string;
  engine: string;
  model: string;
  preset: string;
  to: string[];
  estimate: Estimate;
}

async function outlineRecording(path: string, embed: string | undefined) {
  const { checkEmbedding, probeMedia } = await import('#providers/media/index');
  const media = await probeMedia(path);
  checkEmbedding(media, embed);
  const { durationMs = 0, audio, subtitles } = media;
  const tracks = Object.entries({ Audio: audio, Subtitle: subtitles }).flatMap(([kind, each]) =>
    each.map(
      ({ number, codec, language = 'no language' }) => `${kind} track ${number}: ${codec}, ${language}.`,
    ),
  );
  const notices = [
    `It runs ${duration(durationMs / 1000)}, and has no units until it is transcribed.`,
    ...tracks,
  ];
  return {
    durationMs,
    outline: outlineOf({
      format: 'recording',
      language: audio[0]?.language,
      units: [],
      sections: [],
      exclusions: [],
      mends: [],
      notices,
    }),
  };
}

/** What a file holds and what a job on it would take, with no call. `strict` refuses what the job would refuse. */
export async function preview(
  file: { name: string; path: string },
  asked: JobRequest,
  given: Settings,
  options: { profile?: Profile | undefined; strict: boolean },
): Promise<Preview> {
  const recording = await isRecording(file.path);
  const { size } = await stat(file.path);
  const request = await fitRequest(asked, { name: file.name, size, recording }, given);
  const { settings } = settleJob(request, given, options.profile);
  const { engine, model } = settings.models.translator;
  const job = { source: file.name, engine, model, preset: settings.preset, to: settings.to };
  if (recording) {
    const { durationMs, outline } = await outlineRecording(
      file.path,
      options.strict ? settings.embed : undefined,
    );
    return { ...job, ...outline, estimate: await estimateRecording(durationMs, settings) };
  }
  const { document } = await examine(
    { name: file.name, bytes: await readFile(file.path), encoding: settings.encoding },
    settings,
  );
  if (options.strict)
    checkTask(
      file.name,
      { format: document.format, language: languageOfWork(file.name, document) },
      settings,
    );
  const usd = options.strict
    ? await checkProduction(settings, { ...document, language: document.language! }, given)
    : 0;
  return { ...job, ...outlineOf(document), estimate: withCost(estimate(document, settings), usd) };
}
