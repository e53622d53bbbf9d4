import type { JobView, PresetName } from '#contracts';
import { languageName } from '#contracts/languages';
import { Progress, Stage } from '../jobs/progress.js';
import { t } from '../strings.js';
import { Facts } from '../ui/page.js';

function costOf({ usd, budget }: JobView['cost']): string {
  if (usd === null) return t.job.unknown;
  return budget === null ? t.cost(usd) : t.job.ofBudget(usd, budget);
}

export function Summary({ job }: { job: JobView }) {
  const { units, secondsLeft, estimate, targets } = job;
  return (
    <section className="card stack">
      <div className="row spread">
        <span role="status">
          <Stage job={job} />
        </span>
        <small className="muted">
          {t.job.approved(units)}
          {secondsLeft ? ` · ${t.job.left(secondsLeft)}` : ''}
        </small>
      </div>
      <Progress job={job} />
      <Facts
        facts={[
          [t.job.cost, costOf(job.cost)],
          [t.job.estimate, typeof estimate?.usd === 'number' ? t.cost(estimate.usd) : t.job.unknown],
          [t.job.preset, t.presets[job.preset as PresetName]],
          [t.job.model, job.model],
          [t.job.started, t.moment(job.createdAt)],
        ]}
      />
      {targets.length > 1 && (
        <Facts
          facts={targets.map(({ language, state }) => [languageName(language), t.targetStates[state]])}
        />
      )}
    </section>
  );
}
