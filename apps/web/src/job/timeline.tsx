import { path } from '#client';
import type { History, JobView } from '#contracts';
import { inAppTerms } from '../advice.js';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Await } from '../ui/notice.js';
import { Card } from '../ui/page.js';
import { workingClock, type Interval } from './working-time.js';

type Line = History['lines'][number];
/** A share of the axis, so that a step of a millisecond still shows. */
const THINNEST = 0.004;

/** Only the first steps of a line come with spans, so one more stands for the rest. */
function intervalsOf({ spans, steps, end }: Line): Interval[] {
  const all = steps > spans.length ? [...spans, { start: spans.at(-1)?.start, end }] : spans;
  return all.flatMap(({ start, end }): Interval[] =>
    start ? [[Date.parse(start), Date.parse(end ?? start)]] : [],
  );
}

function TimelineRow({ line, shareAt }: { line: Line; shareAt: (moment: number) => number }) {
  const intervals = intervalsOf(line);
  return (
    <li className={line.error ? 'bad' : line.done < line.steps ? 'busy' : 'good'}>
      <span>
        {t.job.subjects[line.subject] ?? line.subject}{' '}
        {line.steps > 1 && <small className="muted">{t.job.steps(line.done, line.steps)}</small>}
      </span>
      <svg viewBox={`0 0 ${1 + THINNEST} 1`} preserveAspectRatio="none" aria-hidden="true">
        {intervals.map(([start, end], index) => (
          <rect
            key={index}
            x={shareAt(start)}
            width={Math.max(THINNEST, shareAt(end) - shareAt(start))}
            height="1"
          />
        ))}
      </svg>
      <small className="muted number">{line.end && t.job.took(workingClock(intervals)(Infinity))}</small>
      {line.error && <p>{inAppTerms(line.error)}</p>}
    </li>
  );
}

export function Timeline({ job }: { job: JobView }) {
  const history = useLoaded(
    () => api.request<History>(path`v1/jobs/${job.id}/history`),
    [job.id, job.status],
    () => (job.status === 'running' ? 3000 : 0),
  );
  const released =
    job.status === 'published' && history.data?.lines.some(({ subject }) => subject === 'release.requested');
  return (
    <Card
      title={t.job.history}
      actions={
        released && (
          <a className="button" href={links.release(job.id)}>
            {t.job.release}
          </a>
        )
      }
    >
      <Await of={history}>
        {({ lines, traceId }) => {
          const clock = workingClock(lines.flatMap(intervalsOf));
          const whole = clock(Infinity) || 1;
          return (
            <>
              <ol className="timeline">
                {lines.map((line) => (
                  <TimelineRow key={line.subject} line={line} shareAt={(moment) => clock(moment) / whole} />
                ))}
              </ol>
              <small className="muted">{t.job.trace(traceId)}</small>
            </>
          );
        }}
      </Await>
    </Card>
  );
}
