import { BadInput } from '#contracts';
import { ProviderError } from '#providers';
import type { Delivery, Release, ReleaseTarget } from '#providers/delivery/index';
import {
  activityOf,
  Database,
  Deferred,
  findRelease,
  Host,
  noteInRelease,
  ObjectStore,
  Outbox,
  type Package,
  type Step,
} from '#runtime';
import { Injectable } from '@nestjs/common';

const BUSY_MS = 30_000;

/** Takes a release to one target, and turns what goes wrong there into what the job does. */
@Injectable()
export class Courier {
  constructor(
    private readonly database: Database,
    private readonly store: ObjectStore,
    private readonly outbox: Outbox,
    private readonly host: Host,
  ) {}

  async visit<T>(
    step: Step,
    language: string,
    target: ReleaseTarget,
    errand: (delivery: Delivery) => Promise<T>,
  ): Promise<T> {
    const { job } = step;
    let remembered: unknown = (await findRelease(this.database, { job, language }))!.memos[target.id];
    const memo = {
      get: () => remembered,
      set: async (value: object) => {
        // A worker that has lost its step must not write over the one that has it now.
        step.signal.throwIfAborted();
        await noteInRelease(this.database, { job, language }, 'memos', target.id, value);
        remembered = value;
      },
    };
    const tell = activityOf(this.database, { job, language }, `uploading to ${target.name}`);
    try {
      return await errand({
        settings: this.host.settingsFor(job),
        memo,
        signal: step.interruption,
        onProgress: (sent, total) => tell(sent / total),
      });
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const { fault, message, retryAfterMs } = error;
      if (fault === 'busy') throw new Deferred(retryAfterMs ?? BUSY_MS);
      // Credentials are only ever renewed, by their owner. Nothing here deletes or replaces them.
      if (fault === 'key' || fault === 'credit')
        await this.outbox.pause(step, { cause: fault === 'key' ? 'sign-in' : 'credit', message });
      throw fault === 'rejected' || fault === 'too-long' ? new BadInput(message) : error;
    }
  }

  /** Runs `use` on a release whose files are on this machine. */
  withFiles<T>(
    staged: Package,
    use: (release: Release) => Promise<T>,
    fetched: Release['files'] = [],
  ): Promise<T> {
    const next = staged.files[fetched.length];
    if (!next) return use({ ...staged, files: fetched });
    return this.store.withFile(next.key, (path) =>
      this.withFiles(staged, use, [...fetched, { ...next, path }]),
    );
  }
}
