import { BadInput, baseLanguage, event, type EventData, type Job, type Subject } from '#contracts';
import { estimateRecording, summarise, withCost } from '#planning';
import {
  Database,
  Documents,
  engineWeights,
  EstimateGuard,
  Host,
  ObjectStore,
  recordDocument,
  saveRecords,
  spendingOf,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import type { Survey } from '#providers/media/index';
import { chooseSpeechEngines } from '#providers/speech/index';
import { mergeTranscripts } from '#quality/transcript/index';
import { cutCues } from '#quality/subtitles/index';
import { agreementOf, languageHeard, usableHearings, type Hearing } from './hearing.js';
import { Listener } from './listener.js';

/** Speech engines' records are filed under this in place of a target language. */
const SPEECH = 'speech';

@Controller()
export class TranscribeHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly store: ObjectStore,
    private readonly host: Host,
    private readonly estimates: EstimateGuard,
    private readonly listener: Listener,
  ) {}

  @EventPattern<Subject>('audio.ready')
  async transcribe(@Payload() audio: EventData<'audio.ready'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { from, speechEngines } = job.settings;
    const engines = chooseSpeechEngines(speechEngines, this.host.settingsFor(job), from);
    const { survey, keyTerms } = await this.documents.load<{ survey: Survey; keyTerms: string[] }>(
      audio.notes,
    );
    await this.estimates.check(step, (await estimateRecording(survey.durationMs, job.settings)).usd);
    const recording = { sha256: audio.sha256, survey, language: from, keyTerms };
    const results = await this.store.withFile(audio.key, (path) =>
      Promise.allSettled(engines.map(({ id }) => this.listener.transcribe(step, id, { ...recording, path }))),
    );
    const { hearings, notices, degraded } = usableHearings(engines, results);
    const language = from ?? (await languageHeard(hearings)) ?? audio.language;
    const cues = language ? await this.cuesOf(job, hearings, survey, language) : [];
    if (!language || cues.length === 0) {
      throw new BadInput(
        `No speech was recognised in ${job.source.name}; check the audio track, or name its language with --from.`,
      );
    }

    const { writeCues } = await import('#formats/subtitles/index');
    const transcript = {
      name: 'transcript.json',
      bytes: await writeCues(cues, 'json', language),
      encoding: 'utf-8',
    };
    const summary = await summarise(job, transcript, language, this.documents, this.host.settingsFor(job));
    const spent = (await spendingOf(this.database, job)).reduce((sum, { usd }) => sum + (usd ?? 0), 0);
    const estimate = withCost(summary.estimate, spent);
    await step.commit(async (tx) => {
      await recordDocument(tx, job, { ...summary, estimate, notices, degraded, transcribed: true });
      await saveRecords(tx, { ...job, from: language, to: SPEECH }, job.id, agreementOf(hearings, cues));
      return [event('transcript.ready', [], {})];
    });
  }

  private async cuesOf(job: Job, hearings: readonly Hearing[], { silences }: Survey, language: string) {
    // An engine that knows one language hears that one in any speech.
    const able = hearings.filter(
      ({ engine }) => (engine.onlyLanguage ?? baseLanguage(language)) === baseLanguage(language),
    );
    const records = await engineWeights(this.database, { ...job, from: language, to: SPEECH });
    const weights = Object.fromEntries(
      able.map(({ engine }) => [engine.id, engine.trust * (records[engine.id] ?? 0.9)]),
    );
    const words = mergeTranscripts(
      Object.fromEntries(able.map(({ engine, transcript }) => [engine.id, transcript.words])),
      { language, weights, silences },
    );
    return cutCues(words, language);
  }
}
