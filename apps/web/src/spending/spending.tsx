import type { SpendingQuery, SpendingReport } from '#contracts';
import { useState } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { Options, Segments } from '../ui/fields.js';
import { Await, Empty, Notice } from '../ui/notice.js';
import { Facts, Page } from '../ui/page.js';
import { Table } from '../ui/table.js';

const words = t.spending;
const spending = (query: SpendingQuery) => api.request<SpendingReport>('v1/spending', { query });

function Report({ by, rows }: SpendingReport) {
  if (rows.length === 0) return <Empty {...words.none} />;
  const sum = (field: Exclude<keyof (typeof rows)[number], 'name'>) =>
    rows.reduce((total, row) => total + row[field], 0);
  return (
    <>
      <div className="card">
        <Facts
          facts={[
            [words.total, t.cost(sum('usd'))],
            [words.calls, t.number(sum('calls'))],
            [words.input, t.number(sum('inputTokens'))],
            [words.output, t.number(sum('outputTokens'))],
          ]}
        />
      </div>
      {sum('unpriced') > 0 && <Notice>{words.unpriced(sum('unpriced'))}</Notice>}
      <Table
        label={words.title}
        rows={rows}
        columns={[
          {
            title: words.groups[by],
            cell: ({ name }) => (by === 'job' ? <a href={links.job(name)}>{name}</a> : <bdi>{name}</bdi>),
          },
          { title: words.calls, kind: 'number', cell: ({ calls }) => t.number(calls) },
          { title: words.input, kind: 'number', cell: ({ inputTokens }) => t.number(inputTokens) },
          { title: words.output, kind: 'number', cell: ({ outputTokens }) => t.number(outputTokens) },
          {
            title: t.job.cost,
            kind: 'number',
            cell: ({ usd, calls, unpriced }) => (unpriced === calls ? t.job.unknown : <b>{t.cost(usd)}</b>),
          },
        ]}
      />
    </>
  );
}

export function Spending({ project }: { project: string }) {
  const [by, setBy] = useState<SpendingReport['by']>('job');
  const [month, setMonth] = useState('');
  const query = {
    by,
    project: by === 'project' ? undefined : project,
    month: month || undefined,
  };
  const report = useLoaded(() => spending(query), [query]);
  const months = useLoaded(() => spending({ by: 'month' }), []).data?.rows ?? [];
  return (
    <Page title={words.title} lead={words.lead}>
      <div className="row spread">
        <Segments label={words.by} options={words.groups} value={by} onChange={setBy} />
        <select aria-label={words.month} value={month} onChange={({ target }) => setMonth(target.value)}>
          <Options
            of={{
              '': words.allMonths,
              ...Object.fromEntries(months.map(({ name }) => [name, t.month(name)])),
            }}
          />
        </select>
      </div>
      <Await of={report}>{(data) => <Report {...data} />}</Await>
    </Page>
  );
}
