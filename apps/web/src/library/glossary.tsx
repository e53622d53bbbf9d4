import type { ProjectClient } from '#client';
import type { ProjectTerm, TermStatus } from '#contracts';
import { useState } from 'react';
import { saveAs } from '../api.js';
import { useAction } from '../state/action.js';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { t } from '../strings.js';
import { FileButton, OffsetPager, Search, Segments } from '../ui/fields.js';
import { Await, Badge, Empty, Notice, Outcome } from '../ui/notice.js';
import { Table, type Column } from '../ui/table.js';
import { LibraryPage } from './library-page.js';
import { ImportDialog, TermDialog } from './term-dialogs.js';

const PAGE = 50;
const TONES = { pending: 'warn', approved: 'good', rejected: 'plain' } as const;
const words = t.glossary;

export function Glossary({ project }: { project: ProjectClient }) {
  const loaded = useLoaded(() => project.terms(), []);
  const action = useAction(loaded.reload);
  const [view, setView] = useState({ status: 'all' as TermStatus | 'all', search: '', offset: 0 });
  const [open, setOpen] = useState<File | Partial<ProjectTerm>>();
  const mayChange = useRole('review');
  const terms = loaded.data?.terms ?? [];
  const pending = terms.filter(({ status }) => status === 'pending').length;
  const sought = view.search.trim().toLowerCase();
  const shown = terms
    .filter(({ status }) => view.status === 'all' || status === view.status)
    .filter(({ source, target }) => `${source}\n${target}`.toLowerCase().includes(sought));

  const settle = ({ from, to, source }: ProjectTerm, status: TermStatus) =>
    action.run(() => project.settleTerms({ from, to, status, sources: [source] }));
  const approveAll = () => action.run(() => project.settleTerms({ status: 'approved' }));
  const exportAll = () =>
    action.run(async () => {
      const sources = new Set(terms.filter(({ status }) => status === 'approved').map(({ from }) => from));
      for (const from of sources) await saveAs(`glossary.${from}.csv`, project.export('glossary', { from }));
    });

  const columns: Column<ProjectTerm>[] = [
    {
      title: words.term,
      cell: ({ source, from }) => (
        <b dir="auto" lang={from}>
          {source}
        </b>
      ),
    },
    { title: t.translation, cell: ({ target, to }) => <bdi lang={to}>{target}</bdi> },
    { title: words.note, cell: ({ kind, note = kind }) => note && <bdi className="muted">{note}</bdi> },
    { title: t.pair, cell: ({ from, to }) => <span className="muted">{t.languages(from, to)}</span> },
    { title: t.status, cell: ({ status }) => <Badge tone={TONES[status]}>{t.settled[status]}</Badge> },
    {
      title: t.actions,
      kind: 'actions',
      cell: (term) => (
        <>
          {term.status !== 'approved' && (
            <button onClick={() => settle(term, 'approved')}>{t.approve}</button>
          )}
          <button className="quiet" onClick={() => setOpen(term)}>
            {t.edit}
          </button>
          {term.status !== 'rejected' && (
            <button className="quiet" onClick={() => settle(term, 'rejected')}>
              {t.reject}
            </button>
          )}
        </>
      ),
    },
  ];
  const dialog = { project, onSaved: loaded.reload, onClose: () => setOpen(undefined) };

  return (
    <LibraryPage
      shelf="glossary"
      actions={
        <>
          {mayChange && (
            <FileButton
              label={t.import}
              accept=".csv,.tsv,.xlsx,.yaml,.yml,.tbx"
              onChoose={([file]) => setOpen(file)}
            />
          )}
          {terms.some(({ status }) => status === 'approved') && (
            <button onClick={exportAll}>{t.export}</button>
          )}
          {mayChange && (
            <button className="primary" onClick={() => setOpen({ from: terms[0]?.from, to: terms[0]?.to })}>
              {words.add}
            </button>
          )}
        </>
      }
    >
      <Outcome of={action} />
      {mayChange && pending > 0 && (
        <Notice tone="warn" actions={<button onClick={approveAll}>{words.approveAll}</button>}>
          {words.pending(pending)}
        </Notice>
      )}
      {terms.length > 0 && (
        <div className="row spread">
          <Segments
            label={t.status}
            options={{ all: t.all, ...t.settled }}
            value={view.status}
            onChange={(status) => setView({ ...view, status, offset: 0 })}
          />
          <Search
            label={words.search}
            value={view.search}
            onChange={(search) => setView({ ...view, search, offset: 0 })}
          />
        </div>
      )}
      <Await of={loaded}>
        {() =>
          shown.length === 0 ? (
            <Empty {...(terms.length === 0 ? words.none : t.noMatch)} />
          ) : (
            <Table
              label={words.title}
              columns={columns.filter(({ kind }) => mayChange || kind !== 'actions')}
              rows={shown.slice(view.offset, view.offset + PAGE)}
            />
          )
        }
      </Await>
      <OffsetPager
        offset={view.offset}
        size={PAGE}
        more={view.offset + PAGE < shown.length}
        onChange={(offset) => setView({ ...view, offset })}
      />
      {open &&
        (open instanceof File ? (
          <ImportDialog {...dialog} file={open} />
        ) : (
          <TermDialog {...dialog} term={open} />
        ))}
    </LibraryPage>
  );
}
