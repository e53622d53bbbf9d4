import type { EventData, Subject } from '#contracts';
import { endTarget, ObjectStore, type Step } from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { Artifacts } from './artifacts.js';

@Controller()
export class ProfileHandler {
  constructor(
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
  ) {}

  @EventPattern<Subject>('profile.drafted')
  async publish(@Payload() { profile }: EventData<'profile.drafted'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const bytes = await this.store.get(profile);
    const file = await this.artifacts.put(job, {
      name: 'profile.json',
      role: 'profile',
      mediaType: 'application/json',
      bytes,
    });
    await step.commit(async (tx) => {
      await this.artifacts.list(tx, { job, language: job.settings.to[0]! }, ['profile'], [file]);
      for (const language of job.settings.to) await endTarget(tx, { job, language }, 'published', 0);
      return [];
    });
  }
}
