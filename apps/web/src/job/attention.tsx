import type { Halt, JobView } from '#contracts';
import { inAppTerms, namesField } from '../advice.js';
import { api } from '../api.js';
import { useRole } from '../state/role.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';
import { StartAgain } from './start-again.js';

export const isOverBudget = ({ halt }: JobView) => halt?.cause === 'budget' || halt?.cause === 'estimate';

/** Estimates are rough, so the suggested budget leaves room. */
const HEADROOM = 1.25;

function NewBudget({ job, reload }: { job: JobView; reload: () => void }) {
  const suggested = Math.ceil(Math.max(job.estimate?.usd ?? 0, job.cost.budget ?? 0) * HEADROOM * 100) / 100;
  return (
    <Ask
      className="primary"
      words={job.halt?.cause === 'estimate' ? t.job.approveEstimate : t.job.raiseBudget}
      work={(text) => api.resume(job.id, { maxCost: text('budget') }).then(reload)}
    >
      <Field label={t.start.budget}>
        <input name="budget" type="number" min="0" step="any" required defaultValue={suggested} />
      </Field>
    </Ask>
  );
}

function NextStep({ href, label, children }: { href: string; label: string; children: string }) {
  return (
    <Notice
      tone="warn"
      actions={
        <a className="button primary" href={href}>
          {label}
        </a>
      }
    >
      {children}
    </Notice>
  );
}

function TargetNotice({
  id,
  target: { language, state, units },
}: {
  id: string;
  target: JobView['targets'][number];
}) {
  const review = links.review(id, language);
  const mayReview = useRole('review');
  if (state === 'withheld' && !mayReview)
    return (
      <Notice tone="warn">
        {t.job.withheld(language, units.rejected)} {t.needsRole.review}
      </Notice>
    );
  if (state === 'withheld')
    return (
      <NextStep href={review} label={t.job.review}>
        {t.job.withheld(language, units.rejected)}
      </NextStep>
    );
  if (state === 'staged')
    return (
      <NextStep href={links.release(id)} label={t.job.release}>
        {t.job.staged(language)}
      </NextStep>
    );
  if (units.unverified === 0) return null;
  return (
    <Notice
      actions={
        mayReview && (
          <a className="button" href={review}>
            {t.job.review}
          </a>
        )
      }
    >
      {t.job.doubtful(language, units.unverified)}
    </Notice>
  );
}

/** The gateway's words for a budget end in a command, where this page has a button. */
function reasonOf({ cost, estimate }: JobView, { cause, message }: Halt): string {
  if (cause === 'estimate') return t.job.overEstimate(estimate?.usd ?? null, cost.budget);
  return cause === 'budget' ? t.job.overBudget(cost.usd, cost.budget) : inAppTerms(message);
}

/** What the job waits for, with the way forward. */
export function Attention({ job, reload }: { job: JobView; reload: () => void }) {
  const { id, halt, status, targets } = job;
  if (status === 'needs_review' || status === 'published')
    return targets.map((target) => <TargetNotice key={target.language} id={id} target={target} />);
  if (!halt || halt.cause === 'hand') return null;
  return (
    <Notice
      tone={status === 'failed' ? 'bad' : 'warn'}
      actions={
        isOverBudget(job) ? (
          <NewBudget job={job} reload={reload} />
        ) : (
          (halt.cause === 'input' || namesField(halt.message)) && <StartAgain job={id} />
        )
      }
    >
      {reasonOf(job, halt)}
    </Notice>
  );
}
