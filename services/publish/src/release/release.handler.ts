import { Hopeless, type EventData, type Run, type Subject } from '#contracts';
import type { Release, ReleaseTarget } from '#providers/delivery/index';
import {
  Database,
  endTarget,
  findRelease,
  moveRelease,
  noteInRelease,
  ObjectStore,
  recordPostBody,
  type Package,
  type Step,
} from '#runtime';
import { Controller } from '@nestjs/common';
import { Ctx, EventPattern, Payload } from '@nestjs/microservices';
import { Artifacts, type StoredArtifact } from '../artifacts.js';
import { goOn, productName, Workshop } from '../production/workshop.js';
import { Courier } from './courier.js';
import { editionHash, packageOf } from './package.js';
import { Posts } from './post.js';

async function targetsOf({ job }: Step): Promise<readonly ReleaseTarget[]> {
  return (await import('#providers/delivery/index')).inReleaseOrder(job.settings.production!.release);
}

/** For what a target can say without the files themselves. */
const onPaper = (staged: Package): Release => ({
  ...staged,
  files: staged.files.map((file) => ({ ...file, path: '' })),
});

@Controller()
export class ReleaseHandler {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly artifacts: Artifacts,
    private readonly workshop: Workshop,
    private readonly posts: Posts,
    private readonly courier: Courier,
  ) {}

  @EventPattern<Subject>('post.approved')
  async setPost(@Payload() { body, ...run }: EventData<'post.approved'>, @Ctx() step: Step): Promise<void> {
    const target = { job: step.job, language: run.language };
    const post = await this.posts.compose(step.job, run.language, body, {});
    await step.commit(async (tx) => {
      await recordPostBody(tx, target, body);
      await this.artifacts.list(tx, target, ['post'], [post]);
      return goOn(tx, step, 'post.requested', run);
    });
  }

  /** Only targets with a private state are sent anything here. */
  @EventPattern<Subject>('release.requested')
  async stage(@Payload() { language }: Run, @Ctx() step: Step): Promise<void> {
    const { job } = step;
    const target = { job, language };
    const record = (await findRelease(this.database, target))!;
    // A later edition of what is public stays here, since changing it there would need no approval.
    if (record.state === 'released')
      return step.commit((tx) => endTarget(tx, target, 'published').then(() => []));

    const [targets, work, listed] = await Promise.all([
      targetsOf(step),
      this.workshop.workOf(job, language),
      this.workshop.files(job, language),
    ]);
    const replaced = record.mended.thumbnail
      ? [await this.ownThumbnail(step, language, record.mended.thumbnail)]
      : [];
    const packed = (links: Package['links']) =>
      packageOf(
        job,
        language,
        work,
        record,
        [...listed.filter(({ name }) => !replaced.some((file) => file.name === name)), ...replaced],
        links,
      );
    const links: Record<string, string> = {};
    for (const each of targets) {
      await this.courier.visit(step, language, each, async (delivery) => {
        each.check(delivery.settings, onPaper(packed({})));
        const staged =
          each.stage &&
          (await this.courier.withFiles(packed({}), (release) => each.stage!(release, delivery)));
        if (staged) await noteInRelease(this.database, target, 'places', each.id, staged);
        const address = await each.address(onPaper(packed({})), delivery);
        if (address) links[each.id] = address;
      });
    }
    if (record.postBody)
      replaced.push(await this.posts.compose(job, language, record.postBody, { ...links, git: undefined }));
    const staged = packed(links);
    // With the links in it, the description must still fit.
    for (const each of targets)
      await this.courier.visit(step, language, each, ({ settings }) =>
        Promise.resolve(each.check(settings, onPaper(staged))),
      );

    await step.commit(async (tx) => {
      await this.artifacts.list(tx, target, [], replaced);
      await moveRelease.stage(tx, target, staged, editionHash(staged, job.settings.production!.release));
      await endTarget(tx, target, 'staged');
      return [];
    });
  }

  /** The one place from which anything goes public. It sends the very package whose hash a person has approved. */
  @EventPattern<Subject>('release.approved')
  async goPublic(@Payload() { language }: Run, @Ctx() step: Step): Promise<void> {
    const target = { job: step.job, language };
    for (const each of await targetsOf(step)) {
      const { state, package: staged, approvedEdition, places } = (await findRelease(this.database, target))!;
      if (
        state !== 'approved' ||
        !staged ||
        editionHash(staged, step.job.settings.production!.release) !== approvedEdition
      ) {
        throw new Hopeless('This edition has no approval, so nothing was made public.');
      }
      if (places[each.id]?.isPublic) continue;
      const url = await this.courier.visit(step, language, each, (delivery) =>
        this.courier.withFiles(staged, (release) => each.goPublic(release, delivery)),
      );
      await noteInRelease(this.database, target, 'places', each.id, { url, notes: [], isPublic: true });
    }
    await step.commit(async (tx) => {
      await moveRelease.finish(tx, target);
      await endTarget(tx, target, 'published');
      return [];
    });
  }

  /** Deletes what was staged. The edition and all that was made from it stay in the job. */
  @EventPattern<Subject>('release.aborted')
  async abort(@Payload() { language }: Run, @Ctx() step: Step): Promise<void> {
    for (const each of await targetsOf(step))
      await this.courier.visit(step, language, each, async (delivery) => each.unstage?.(delivery));
    await step.commit((tx) => endTarget(tx, { job: step.job, language }, 'published').then(() => []));
  }

  private async ownThumbnail({ job }: Step, language: string, key: string): Promise<StoredArtifact> {
    const file = {
      name: productName(job, language, 'thumbnail.jpg'),
      role: 'artwork',
      mediaType: 'image/jpeg',
    } as const;
    return this.artifacts.put(job, { ...file, bytes: await this.store.get(key) });
  }
}
