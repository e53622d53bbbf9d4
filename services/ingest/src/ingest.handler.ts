import { event, runEvent, type JobEvent, type Subject } from '#contracts';
import type { Source } from '#formats';
import { checkTask, summarise } from '#planning';
import type { Media } from '#providers/media/index';
import {
  Database,
  Documents,
  EstimateGuard,
  hashOfFile,
  Host,
  jobKey,
  listTerms,
  ObjectStore,
  recordDocument,
  withScratchFolder,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern } from '@nestjs/microservices';
import { join } from 'node:path';

const MOST_KEY_TERMS = 1000;

@Controller()
export class IngestHandler {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly documents: Documents,
    private readonly estimates: EstimateGuard,
    private readonly host: Host,
  ) {}

  @EventPattern<Subject>('job.submitted')
  async ingest(@Ctx() step: Step): Promise<void> {
    const { name, key } = step.job.source;
    const { encoding, speechEngines, subtitleTrack, from, embed } = step.job.settings;
    if (!speechEngines) return this.read(step, { name, key, bytes: await this.store.get(key), encoding });

    const media = await import('#providers/media/index');
    await this.store.withFile(key, async (path) => {
      const probed = await media.probeMedia(path, step.signal);
      media.checkEmbedding(probed, embed);
      if (subtitleTrack === undefined) {
        const ready = await this.extractAudio(step, media, probed);
        return step.commit(() => Promise.resolve([ready]));
      }
      const track = media.chooseSubtitleTrack(probed, {
        wish: subtitleTrack === 'auto' ? undefined : subtitleTrack,
        language: from,
      });
      const { extension, bytes } = await media.extractSubtitles(probed, track, step.signal);
      await this.read(step, { name: `track.${extension}`, bytes, encoding: 'utf-8' });
    });
  }

  private async read(step: Step, file: Source & { key?: string }): Promise<void> {
    const { job } = step;
    const summary = await summarise(job, file, job.settings.from, this.documents, this.host.settingsFor(job));
    const narrates = job.settings.task === 'narrate';
    if (narrates) checkTask(job.source.name, summary, job.settings);
    if (narrates) await this.estimates.check(step, summary.estimate.usd);
    await step.commit(async (tx) => {
      await recordDocument(tx, job, summary);
      if (narrates) return [runEvent('edition.staged', { language: job.settings.to[0]!, run: 'source' })];
      return [event(job.settings.task === 'transcribe' ? 'transcript.ready' : 'document.ready', [], {})];
    });
  }

  private async extractAudio(
    { job, interruption: signal }: Step,
    media: typeof import('#providers/media/index'),
    probed: Media,
  ): Promise<JobEvent> {
    const track = media.chooseAudioTrack(probed, {
      wish: job.settings.audioTrack,
      language: job.settings.from,
    });
    const { glossary, profile } = await this.documents.editorialOf(job);
    const approved = await listTerms(
      this.database,
      { tenant: job.tenant, project: job.project, from: job.settings.from },
      'approved',
    );
    const terms = [...glossary, ...profile.terms.filter(({ status }) => status === 'approved'), ...approved];
    const keyTerms = [...new Set(terms.map(({ source }) => source))].slice(0, MOST_KEY_TERMS);
    return withScratchFolder(async (folder) => {
      const path = join(folder, `audio${media.AUDIO_EXTENSION}`);
      const survey = await media.extractAudio(probed, track, path, { signal });
      const sha256 = await hashOfFile(path);
      const key = jobKey(job, `audio-${sha256}`);
      await this.store.putFile(key, path);
      const notes = await this.documents.save(job, 'survey', { survey, keyTerms });
      return event('audio.ready', [], { key, sha256, notes, language: track.language });
    });
  }
}
