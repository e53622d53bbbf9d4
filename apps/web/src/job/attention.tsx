import type { JobView } from '#contracts';
import { api } from '../api.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { Notice } from '../ui/notice.js';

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

/** What the job waits for, with the way forward. */
export function Attention({ job, reload }: { job: JobView; reload: () => void }) {
  const { id, halt, status } = job;
  const waiting = status === 'needs_review' ? job.targets : [];
  return (
    <>
      {halt && halt.cause !== 'hand' && (
        <Notice
          tone={status === 'failed' ? 'bad' : 'warn'}
          actions={isOverBudget(job) && <NewBudget job={job} reload={reload} />}
        >
          {halt.message}
        </Notice>
      )}
      {waiting.map(({ language, state, units }) =>
        state === 'withheld' ? (
          <Notice
            key={language}
            tone="warn"
            actions={
              <a className="button primary" href={links.review(id, language)}>
                {t.job.review}
              </a>
            }
          >
            {t.job.withheld(language, units.rejected)}
          </Notice>
        ) : state === 'staged' ? (
          <Notice
            key={language}
            tone="warn"
            actions={
              <a className="button primary" href={links.release(id)}>
                {t.job.release}
              </a>
            }
          >
            {t.job.staged(language)}
          </Notice>
        ) : null,
      )}
    </>
  );
}
