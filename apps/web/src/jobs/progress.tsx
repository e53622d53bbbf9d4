import type { JobStatus, JobView } from '#contracts';
import { t } from '../strings.js';
import { Badge, type Tone } from '../ui/notice.js';

const TONES: Record<JobStatus, Tone> = {
  running: 'busy',
  paused: 'plain',
  needs_review: 'warn',
  published: 'good',
  failed: 'bad',
  cancelled: 'plain',
};

function stageOf({ status, halt, activity, format, transcribes, targets, units }: JobView): string {
  const some = (state: string) => targets.some((target) => target.state === state);
  if (status === 'needs_review' && !some('withheld') && some('staged')) return t.stages.staged;
  if (status !== 'running') return t.statuses[status];
  if (halt?.until) return t.stages.waitingUntil(halt.until);
  if (activity) return activity.name;
  if (!format) return transcribes ? t.stages.listening : t.stages.reading;
  if (some('waiting')) return t.stages.preparing;
  if (some('translating'))
    return units.approved + units.rejected < units.translatable ? t.stages.translating : t.stages.checking;
  return some('producing') ? t.stages.producing : t.stages.publishing;
}

export function Stage({ job }: { job: JobView }) {
  return <Badge tone={TONES[job.status]}>{stageOf(job)}</Badge>;
}

export function Meter({ share, label, tone }: { share: number; label: string; tone?: Tone }) {
  return <progress className={tone} aria-label={label} value={share} />;
}

export function Progress({ job }: { job: JobView }) {
  const { units, activity, status } = job;
  const share = activity?.share ?? (status === 'published' ? 1 : units.approved / (units.translatable || 1));
  return <Meter share={share} label={t.job.progress} tone={TONES[status]} />;
}
