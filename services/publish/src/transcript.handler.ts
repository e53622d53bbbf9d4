import { event, type Subject } from '#contracts';
import { endTarget, ObjectStore, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern } from '@nestjs/microservices';
import { Artifacts } from './artifacts.js';
import { transcriptFiles } from './transcript.js';

@Controller()
export class TranscriptHandler {
  constructor(
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
  ) {}

  /** Translation starts only from here, so the transcript is published whatever becomes of that. */
  @EventPattern<Subject>('transcript.ready')
  async publish(@Ctx() step: Step): Promise<void> {
    const { job } = step;
    const { base, language, units } = job.document!;
    const made = await transcriptFiles(job, { ...base, bytes: await this.store.get(base.key) });
    const files = await Promise.all(made.map((file) => this.artifacts.put(job, file)));
    await step.commit(async (tx) => {
      await this.artifacts.list(tx, { job, language }, ['transcript', 'words'], files);
      if (job.settings.task !== 'transcribe') return [event('document.ready', [], {})];
      await endTarget(tx, { job, language: job.settings.to[0]! }, 'published', units);
      return [];
    });
  }
}
