export const JOB_STATUSES = [
  'running',
  'paused',
  'needs_review',
  'published',
  'failed',
  'cancelled',
] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

/** Where one target language of a job stands. `staged`: all is made, and waits for a person to approve its release. */
export const TARGET_STATES = [
  'waiting',
  'translating',
  'sealed',
  'producing',
  'staged',
  'published',
  'withheld',
] as const;
export type TargetState = (typeof TARGET_STATES)[number];

interface Transition {
  from: readonly JobStatus[];
  to: JobStatus;
  guard?: (targets: readonly TargetState[]) => boolean;
}

const ended = (state: TargetState) => ['published', 'withheld', 'staged'].includes(state);
const allPublished = (targets: readonly TargetState[]) => targets.every((state) => state === 'published');

/** Every way in which a job's status can change. */
export const JOB_TRANSITIONS = {
  pause: { from: ['running'], to: 'paused' },
  resume: { from: ['paused', 'failed'], to: 'running' },
  cancel: { from: ['running', 'paused', 'failed', 'needs_review'], to: 'cancelled' },
  /** The same submission again, which is the only thing that undoes a cancellation. */
  resubmit: { from: ['paused', 'failed', 'cancelled'], to: 'running' },
  /** A person asks for another repair, or gives a decision. */
  reopen: { from: ['needs_review', 'published'], to: 'running' },
  fail: { from: ['running'], to: 'failed' },
  publish: { from: ['running', 'paused', 'failed'], to: 'published', guard: allPublished },
  withhold: {
    from: ['running', 'paused', 'failed'],
    to: 'needs_review',
    guard: (targets) => targets.every(ended) && !allPublished(targets),
  },
} as const satisfies Record<string, Transition>;
export type JobCommand = keyof typeof JOB_TRANSITIONS;

/** The status that a command leads to, or undefined where the table does not allow it. */
export function nextStatus(
  status: JobStatus,
  command: JobCommand,
  targets: readonly TargetState[] = [],
): JobStatus | undefined {
  const { from, to, guard }: Transition = JOB_TRANSITIONS[command];
  return from.includes(status) && (guard?.(targets) ?? true) ? to : undefined;
}
