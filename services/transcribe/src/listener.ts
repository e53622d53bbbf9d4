import type { Transcript } from '#contracts';
import { ProviderError } from '#providers';
import { AUDIO_EXTENSION, cutAudio, planPieces, type Span, type Survey } from '#providers/media/index';
import {
  joinPieces,
  LostJob,
  openSpeechEngine,
  type SpeechClient,
  type Submission,
} from '#providers/speech/index';
import { Deferred, Host, Purchases, together, withScratchFolder, type Order, type Step } from '#runtime';
import { Injectable } from '@nestjs/common';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

interface Recording {
  path: string;
  sha256: string;
  survey: Survey;
  language: string | undefined;
  keyTerms: string[];
}

type Result = { reply: unknown } | { failure: string; lost?: boolean };

const LONGEST_WAIT_MS = 3 * 3600_000;
const MOST_RESUBMISSIONS = 2;
const POLL_MS = { first: 300, most: 3000 };

/** Has one engine transcribe a recording, in as many pieces as its limit asks for. */
@Injectable()
export class Listener {
  constructor(
    private readonly purchases: Purchases,
    private readonly host: Host,
  ) {}

  async transcribe(step: Step, engine: string, recording: Recording): Promise<Transcript> {
    const client = await openSpeechEngine(engine, this.host.settingsFor(step.job));
    const pieces = planPieces(recording.survey, client.longestMs).map(async (span) => ({
      start: span.start,
      transcript: client.normalise(await this.replyFor(step, client, recording, span)),
    }));
    return joinPieces(await together(pieces));
  }

  /** A remote job's id is stored like any reply, so a restart polls again and does not submit again. */
  private async replyFor(
    step: Step,
    client: SpeechClient,
    recording: Recording,
    span: Span,
  ): Promise<unknown> {
    const { engine, model } = client;
    const { sha256, language, keyTerms } = recording;
    const usd = ((span.end - span.start) / 60_000) * client.usdPerMinute;
    const atOnce = engine.variables.key ? 8 : 1;
    const order = {
      operation: 'transcribe',
      engine: engine.id,
      model,
      timeoutMs: LONGEST_WAIT_MS,
      dispensable: true,
    };
    const limit = (most: number): Order<unknown>['limit'] => ({ start: most, most, queues: false });

    for (let attempt = 0, resubmitted = 0; ; attempt++) {
      const { reply: submission } = await this.purchases.buy<Submission>(step, {
        ...order,
        stage: 'transcribe',
        limit: limit(atOnce),
        request: [sha256, span, language, keyTerms],
        attempt,
        worstCase: usd,
        send: async (signal) => ({ reply: await this.submit(client, recording, span, signal), usd }),
      });
      if ('reply' in submission) return submission.reply;
      const { reply: result, isNew } = await this.purchases.buy<Result>(step, {
        ...order,
        stage: 'poll',
        limit: limit(64),
        request: submission.jobId,
        attempt,
        worstCase: 0,
        send: async (signal) => ({ reply: await this.poll(step, client, submission.jobId, signal), usd: 0 }),
      });
      if ('reply' in result) return result.reply;
      // A failure from an earlier run is no answer to this one.
      if (!isNew) continue;
      if (!result.lost || resubmitted++ === MOST_RESUBMISSIONS)
        throw new ProviderError('rejected', result.failure);
    }
  }

  private submit(
    client: SpeechClient,
    { path, survey, language, keyTerms }: Recording,
    span: Span,
    signal: AbortSignal,
  ) {
    return withScratchFolder(async (folder) => {
      const piece = join(folder, `piece${AUDIO_EXTENSION}`);
      await cutAudio(path, span.end - span.start < survey.durationMs ? span : undefined, piece, signal);
      return client.submit(piece, { language, keyTerms, signal });
    });
  }

  private async poll(step: Step, client: SpeechClient, jobId: string, signal: AbortSignal): Promise<Result> {
    for (let waitMs = POLL_MS.first; ; waitMs = Math.min(POLL_MS.most, waitMs * 1.5)) {
      await sleep(waitMs, undefined, { signal: step.interruption }).catch(() =>
        Promise.reject(new Deferred()),
      );
      try {
        const done = await client.poll(jobId, signal);
        if (done) return done;
      } catch (error) {
        if (error instanceof LostJob) return { failure: error.message, lost: true };
        if (error instanceof ProviderError && error.fault === 'rejected') return { failure: error.message };
        throw error;
      }
    }
  }
}
