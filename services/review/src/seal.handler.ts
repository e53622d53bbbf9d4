import { event, type EventData, type Subject } from '#contracts';
import {
  Database,
  Documents,
  jobKey,
  loadAllDrafts,
  ObjectStore,
  sealTarget,
  sha256,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { manifestOf } from './manifest.js';

@Controller()
export class SealHandler {
  constructor(
    private readonly database: Database,
    private readonly documents: Documents,
    private readonly store: ObjectStore,
  ) {}

  @EventPattern<Subject>('document.settled')
  async seal(@Payload() { language }: EventData<'document.settled'>, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const document = await this.documents.of(job);
    const drafts = await loadAllDrafts(this.database, { job, language }, document.units.length);
    const manifest = manifestOf(job, document, language, drafts);
    const bytes = Buffer.from(JSON.stringify(manifest));
    const seal = sha256(bytes);
    const key = jobKey(job, `manifest-${seal}.json`);
    await this.store.put(key, bytes);
    await step.commit(async (tx) => {
      await sealTarget(tx, { job, language }, seal);
      const subject = manifest.complete ? 'document.approved' : 'review.needed';
      return [event(subject, [step.id], { language, manifest: key, sha256: seal })];
    });
  }
}
