import { useState } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Pager, Segments } from '../ui/fields.js';
import { Icon } from '../ui/icon.js';
import { Await, Empty } from '../ui/notice.js';
import { Page } from '../ui/page.js';
import { FirstRun } from './first-run.js';
import { JobRow } from './job-row.js';

type Filter = keyof typeof t.jobs.filters;

/** One request refreshes the whole page of jobs: a stream for each would use up the browser's connections. */
export function JobList({ project }: { project: string }) {
  const [filter, setFilter] = useState<Filter>('all');
  const [cursors, setCursors] = useState<string[]>([]);
  const query = { project, status: filter === 'all' ? undefined : filter, after: cursors.at(-1), limit: 25 };
  const page = useLoaded(
    () => api.jobs(query),
    [query],
    (data) => (data?.jobs.some(({ status }) => status === 'running') ? 1000 : 4000),
  );
  if (page.current && page.data?.jobs.length === 0 && filter === 'all' && !query.after) return <FirstRun />;
  return (
    <Page
      title={t.jobs.title}
      actions={
        <a className="button primary" href={links.start}>
          <Icon name="plus" />
          {t.start.title}
        </a>
      }
    >
      <Segments
        label={t.jobs.filter}
        options={t.jobs.filters}
        value={filter}
        onChange={(next) => {
          setFilter(next);
          setCursors([]);
        }}
      />
      <Await of={page}>
        {({ jobs, next }) => (
          <>
            {jobs.length === 0 ? (
              <Empty {...t.jobs.none} />
            ) : (
              <ul className="card rows">
                {jobs.map((job) => (
                  <JobRow key={job.id} job={job} />
                ))}
              </ul>
            )}
            <Pager
              back={query.after ? () => setCursors(cursors.slice(0, -1)) : undefined}
              forward={next && page.current ? () => setCursors([...cursors, next]) : undefined}
            />
          </>
        )}
      </Await>
    </Page>
  );
}
