import { inAppTerms, namesField } from '../advice.js';
import { languagesOf } from '../jobs/job-row.js';
import { useAction } from '../state/action.js';
import { useLiveJob } from '../state/live-job.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Await, Outcome } from '../ui/notice.js';
import { Card, Page } from '../ui/page.js';
import { ApprovedText } from './approved-text.js';
import { Attention } from './attention.js';
import { Downloads } from './downloads.js';
import { JobActions } from './job-actions.js';
import { StartAgain } from './start-again.js';
import { Summary } from './summary.js';
import { Timeline } from './timeline.js';

export function JobPage({ id }: { id: string }) {
  const loaded = useLiveJob(id);
  const { data, reload } = loaded;
  const action = useAction(reload);
  return (
    <Page
      title={data?.source ?? t.spending.groups.job}
      lead={data && languagesOf(data)}
      back={{ href: links.jobs, label: t.jobs.title }}
      actions={data && <JobActions job={data} action={action} reload={reload} />}
    >
      <Outcome of={action} />
      <Await of={loaded}>
        {(job) => (
          <>
            <Attention job={job} reload={reload} />
            <Summary job={job} />
            <Downloads job={job} />
            {job.task === 'translate' && <ApprovedText job={job} />}
            {job.notices.length > 0 && (
              <Card title={t.job.notices} actions={job.notices.some(namesField) && <StartAgain job={id} />}>
                <ul className="muted">
                  {job.notices.map((notice, index) => (
                    <li key={index}>{inAppTerms(notice)}</li>
                  ))}
                </ul>
              </Card>
            )}
            <Timeline job={job} />
          </>
        )}
      </Await>
    </Page>
  );
}
