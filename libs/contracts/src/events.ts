import * as z from 'zod';
import { JOB_STATUSES } from './job-states.js';
import type { ProductionStep } from './release.js';

export const EVENT_VERSION = 1;

const index = z.int().nonnegative();
const target = z.object({ language: z.string() });

/** A run of consecutive units that is translated and judged together, and the ones in it that need work now. */
const batch = target.extend({
  first: index,
  count: index,
  round: index,
  units: z.array(index),
  /** How far the batch has come. `late` is a repair after the whole document has been checked. */
  stage: z.enum(['draft', 'polish', 'condense', 'late']),
});
export type Batch = z.infer<typeof batch>;

const sealed = target.extend({ manifest: z.string(), sha256: z.string() });

/** One pass through the steps that follow an edition. A change to the edition or its details starts another. */
const run = target.extend({ run: z.string() });
export type Run = z.infer<typeof run>;

/** `bought` counts this run's drafts that were not already in the store. */
const draft = run.extend({ attempt: index, bought: index });

/** Each subject has one consuming service. Events carry ids and object keys, never documents. */
export const EVENTS = {
  'job.submitted': { consumer: 'ingest', data: z.object({}) },
  'audio.ready': {
    consumer: 'transcribe',
    data: z.object({
      key: z.string(),
      sha256: z.string(),
      notes: z.string(),
      language: z.string().optional(),
    }),
  },
  'transcript.ready': { consumer: 'publish', data: z.object({}) },
  'document.ready': { consumer: 'translate', data: z.object({}) },
  'batch.requested': { consumer: 'translate', data: batch },
  'repair.requested': { consumer: 'translate', data: batch },
  'rewrite.requested': { consumer: 'translate', data: batch },
  'edits.made': { consumer: 'translate', data: target.extend({ by: z.string() }) },
  'batch.translated': { consumer: 'review', data: batch },
  'document.settled': {
    consumer: 'review',
    data: target.extend({ checked: z.boolean(), by: z.string().optional() }),
  },
  'memory.staged': { consumer: 'review', data: target },
  'decision.made': {
    consumer: 'review',
    data: target.extend({ action: z.enum(['repair', 'publish']), by: z.string() }),
  },
  'profile.drafted': { consumer: 'publish', data: z.object({ profile: z.string() }) },
  'research.requested': { consumer: 'translate', data: run },
  'edition.staged': { consumer: 'publish', data: run },
  'narration.requested': { consumer: 'publish', data: run },
  'video.requested': { consumer: 'publish', data: run },
  'post.requested': {
    consumer: 'translate',
    data: draft.extend({ faults: z.string().optional() }),
  },
  'post.written': { consumer: 'review', data: draft.extend({ body: z.string() }) },
  'post.approved': { consumer: 'publish', data: run.extend({ body: z.string() }) },
  'release.requested': { consumer: 'publish', data: run },
  'release.approved': { consumer: 'publish', data: run },
  'release.aborted': { consumer: 'publish', data: run },
  'job.stopped': { consumer: 'gateway', data: z.object({ status: z.enum(JOB_STATUSES), hook: index }) },
  'review.needed': { consumer: 'publish', data: sealed },
  'document.approved': { consumer: 'publish', data: sealed },
} as const;

export type Subject = keyof typeof EVENTS;
export type ServiceName = (typeof EVENTS)[Subject]['consumer'];
export type EventData<S extends Subject> = z.infer<(typeof EVENTS)[S]['data']>;

export const SUBJECTS = Object.keys(EVENTS) as [Subject, ...Subject[]];

/** These run whatever the job's status, since they follow its end. */
export const BACKGROUND_SUBJECTS: readonly Subject[] = ['memory.staged', 'job.stopped'];

export interface JobEvent {
  subject: Subject;
  /** Deterministic and unique in the job, so that emitting an event twice makes one step. */
  step: string;
  data: object;
}

export function event<S extends Subject>(subject: S, key: (string | number)[], data: EventData<S>): JobEvent {
  return { subject, step: [subject, ...key].join('/'), data };
}

export function batchEvent(
  subject: 'batch.requested' | 'repair.requested' | 'rewrite.requested' | 'batch.translated',
  data: Batch,
) {
  return event(subject, [data.language, data.first, data.round], data);
}

/** An event as the bus carries it. */
export const envelopeSchema = z.object({
  version: z.literal(EVENT_VERSION),
  tenant: z.string(),
  project: z.string(),
  jobId: z.string(),
  subject: z.enum(SUBJECTS),
  step: z.string(),
  data: z.unknown(),
  traceparent: z.string().nullable(),
});
export type Envelope = z.infer<typeof envelopeSchema>;

/** The first event of one of the steps that follow an edition. */
export function runEvent(
  subject: ProductionStep | 'research.requested' | 'release.approved' | 'release.aborted',
  { language, run }: Run,
): JobEvent {
  const data = subject === 'post.requested' ? { language, run, attempt: 0, bought: 0 } : { language, run };
  return event(subject, [language, run], data);
}
