import type { ProjectClient } from '#client';
import type { MemoryEntry } from '#contracts';
import { useState } from 'react';
import { named, saveAs } from '../api.js';
import { useAction } from '../state/action.js';
import { useLoaded, useSettled } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { FileButton, OffsetPager, Search } from '../ui/fields.js';
import { Await, Badge, Empty, Outcome } from '../ui/notice.js';
import { Card, Facts } from '../ui/page.js';
import { Passage } from '../ui/passage.js';
import { Table, type Column } from '../ui/table.js';
import { LibraryPage } from './library-page.js';

const PAGE = 50;
const words = t.memory;
const COLUMNS: Column<MemoryEntry>[] = [
  {
    title: t.source,
    kind: 'wide',
    cell: ({ source, from }) => <Passage className="muted" text={source} language={from} />,
  },
  { title: t.translation, kind: 'wide', cell: ({ target, to }) => <Passage text={target} language={to} /> },
  { title: t.pair, cell: ({ from, to }) => <small className="muted">{t.languages(from, to)}</small> },
  {
    title: words.origin,
    cell: ({ origin }) => (
      <Badge tone={origin === 'correction' ? 'good' : 'plain'}>{words.origins[origin]}</Badge>
    ),
  },
];

export function Memory({ project }: { project: ProjectClient }) {
  const [typed, setTyped] = useState('');
  const [offset, setOffset] = useState(0);
  const search = useSettled(typed.trim()) || undefined;
  const loaded = useLoaded(() => project.memory({ search, offset, limit: PAGE + 1 }), [search, offset]);
  const action = useAction(loaded.reload);
  const mayChange = useRole('review');
  const any = Boolean(loaded.data?.entries.length);

  const importFile = (file: File) =>
    action.run(async () => words.imported((await project.import('memory', named(file))).count));
  async function forget() {
    await project.forget({ search, all: !search });
    setOffset(0);
    loaded.reload();
  }

  return (
    <LibraryPage
      shelf="memory"
      actions={
        <>
          {mayChange && <FileButton label={t.import} accept=".tmx" onChoose={([file]) => importFile(file)} />}
          {any && (
            <button onClick={() => action.run(() => saveAs('memory.tmx', project.export('memory')))}>
              {t.export}
            </button>
          )}
        </>
      }
    >
      <Outcome of={action} />
      {(any || typed || search) && (
        <div className="row spread">
          <Search
            label={words.search}
            value={typed}
            onChange={(text) => {
              setTyped(text);
              setOffset(0);
            }}
          />
          {mayChange && any && (
            <Ask
              className="quiet"
              danger
              words={search ? words.forgetFound(search) : words.forgetAll}
              work={forget}
            />
          )}
        </div>
      )}
      <Await of={loaded}>
        {({ entries, weights }) => (
          <>
            {any ? (
              <Table label={words.title} columns={COLUMNS} rows={entries.slice(0, PAGE)} />
            ) : (
              <Empty {...(search ? t.noMatch : words.none)} />
            )}
            <OffsetPager offset={offset} size={PAGE} more={entries.length > PAGE} onChange={setOffset} />
            {Object.keys(weights).length > 0 && (
              <Card title={words.trust}>
                <Facts
                  facts={Object.entries(weights).map(([engine, weight]) => [engine, t.percent(weight)])}
                />
              </Card>
            )}
          </>
        )}
      </Await>
    </LibraryPage>
  );
}
