import { path } from '#client';
import type { History, JobView } from '#contracts';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Await } from '../ui/notice.js';
import { Card } from '../ui/page.js';

type Line = History['lines'][number];
/** A share of the axis, so that a step of a millisecond still shows. */
const THINNEST = 0.004;

function times({ start, end }: Line['spans'][number]): [number, number] | undefined {
  return start ? [Date.parse(start), Date.parse(end ?? start)] : undefined;
}

function TimelineRow({ line, first, length }: { line: Line; first: number; length: number }) {
  const [start, end] = times(line) ?? [0, 0];
  const bars = line.spans.map(times).filter((bar) => bar !== undefined);
  return (
    <li className={line.error ? 'bad' : line.done < line.steps ? 'busy' : 'good'}>
      <span>
        {t.job.subjects[line.subject] ?? line.subject}{' '}
        {line.steps > 1 && <small className="muted">{t.job.steps(line.done, line.steps)}</small>}
      </span>
      <svg viewBox={`0 0 ${1 + THINNEST} 1`} preserveAspectRatio="none" aria-hidden="true">
        {bars.map(([from, to], index) => (
          <rect
            key={index}
            x={(from - first) / length}
            width={Math.max(THINNEST, (to - from) / length)}
            height="1"
          />
        ))}
      </svg>
      <small className="muted number">{line.end && t.job.took(end - start)}</small>
      {line.error && <p>{line.error}</p>}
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
          const moments = lines.flatMap((line) => [line, ...line.spans]).flatMap((span) => times(span) ?? []);
          const first = Math.min(...moments);
          const length = Math.max(...moments) - first || 1;
          return (
            <>
              <ol className="timeline">
                {lines.map((line) => (
                  <TimelineRow key={line.subject} line={line} first={first} length={length} />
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
