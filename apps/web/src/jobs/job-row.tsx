import type { JobView } from '#contracts';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Progress, Stage } from './progress.js';

export const languagesOf = ({ from, targets, task }: JobView) =>
  task === 'transcribe' ? t.job.transcript : t.languages(from, ...targets.map(({ language }) => language));

export function JobRow({ job }: { job: JobView }) {
  return (
    <li className="job-row">
      <div className="job-name">
        <a href={links.job(job.id)}>
          <bdi>{job.source}</bdi>
        </a>
        <small className="muted">
          {languagesOf(job)} · <time dateTime={job.createdAt}>{t.moment(job.createdAt)}</time>
        </small>
      </div>
      <div className="job-stage">
        <Stage job={job} />
      </div>
      <div className="job-progress">
        <Progress job={job} />
        <small className="muted">
          {t.job.approved(job.units)}
          {job.secondsLeft ? ` · ${t.job.left(job.secondsLeft)}` : ''}
        </small>
      </div>
      <small className="job-cost muted">{t.cost(job.cost.usd)}</small>
    </li>
  );
}
