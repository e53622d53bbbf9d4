import type { SpendingQuery, SpendingReport } from '#contracts';
import { MOST_SPENDING_ROWS } from '#contracts/costs';
import { useState } from 'react';
import { api } from '../api.js';
import { useLoaded } from '../state/loaded.js';
import { links } from '../state/route.js';
import { t } from '../strings.js';
import { OffsetPager, Options, Segments } from '../ui/fields.js';
import { Await, Empty, Notice } from '../ui/notice.js';
import { Facts, Page } from '../ui/page.js';
import { Table } from '../ui/table.js';

const words = t.spending;
const PAGE = 50;
const spending = (query: SpendingQuery) => api.request<SpendingReport>('v1/spending', { query });

type Row = SpendingReport['rows'][number];

function RowName({ by, row: { name, source } }: { by: SpendingReport['by']; row: Row }) {
  if (by !== 'job') return <bdi>{by === 'month' ? t.month(name) : name}</bdi>;
  return (
    <div className="named">
      {source ? (
        <a href={links.job(name)}>
          <bdi>{source}</bdi>
        </a>
      ) : (
        words.deleted
      )}
      <small className="muted">
        <bdi>{name}</bdi>
      </small>
    </div>
  );
}

/** The totals come from the months, since a long list of jobs is cut short. */
function Report({ report: { by, rows }, months }: { report: SpendingReport; months: Row[] }) {
  const [offset, setOffset] = useState(0);
  if (rows.length === 0) return <Empty {...words.none} />;
  const sum = (field: Exclude<keyof Row, 'name' | 'source'>) =>
    months.reduce((total, row) => total + row[field], 0);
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
      {rows.length >= MOST_SPENDING_ROWS && <Notice>{words.cutShort(rows.length)}</Notice>}
      <Table
        label={words.title}
        rows={rows.slice(offset, offset + PAGE)}
        columns={[
          {
            title: words.groups[by],
            cell: (row) => <RowName by={by} row={row} />,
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
      <OffsetPager offset={offset} size={PAGE} more={offset + PAGE < rows.length} onChange={setOffset} />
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
  const loaded = useLoaded(
    () => Promise.all([spending(query), spending({ by: 'month', project: query.project })]),
    [query],
  );
  const months = loaded.data?.[1].rows ?? [];
  return (
    <Page title={words.title} lead={words.lead(query.project)}>
      <div className="row spread">
        <Segments label={words.by} options={words.groups} value={by} onChange={setBy} />
        <select aria-label={words.month} value={month} onChange={({ target }) => setMonth(target.value)}>
          <Options
            of={{
              '': words.allMonths,
              ...Object.fromEntries(months.map(({ name }) => [name, t.month(name)])),
              ...(month && { [month]: t.month(month) }),
            }}
          />
        </select>
      </div>
      <Await of={loaded}>
        {([report]) => (
          <Report
            key={`${report.by}/${month}`}
            report={report}
            months={months.filter(({ name }) => !month || name === month)}
          />
        )}
      </Await>
    </Page>
  );
}
