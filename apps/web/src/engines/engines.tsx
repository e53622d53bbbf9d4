import type { Engine } from '#contracts';
import { api } from '../api.js';
import { useAction } from '../state/action.js';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { t } from '../strings.js';
import { Await, Badge, Notice, Outcome } from '../ui/notice.js';
import { Card, Page } from '../ui/page.js';

const words = t.engines;

function ReadyEngine({ engine }: { engine: Engine }) {
  const action = useAction();
  const mayTest = useRole('admin');
  async function test() {
    const { ok, detail, ms } = await api.testEngine(engine);
    if (!ok) throw new Error(detail);
    return words.tested(detail, ms);
  }
  return (
    <li className="engine">
      <div>
        <div className="row">
          <b>{engine.id}</b>
          <Badge tone="good">{words.ready}</Badge>
          {engine.isDefault && <Badge>{words.isDefault}</Badge>}
        </div>
        <small className="muted">{engine.pairs.join(', ') || engine.model}</small>
      </div>
      {mayTest && (
        <button
          aria-label={words.testOne(engine.id)}
          aria-busy={action.busy}
          onClick={() => action.run(test)}
        >
          {words.test}
        </button>
      )}
      <Outcome of={action} />
    </li>
  );
}

function EngineGroup({ title, engines }: { title: string; engines: Engine[] }) {
  const ready = engines.filter((engine) => engine.ready);
  const others = engines.filter((engine) => !engine.ready);
  return (
    <Card title={title}>
      {ready.length === 0 ? (
        <Notice>{words.none}</Notice>
      ) : (
        <ul className="stack">
          {ready.map((engine) => (
            <ReadyEngine key={engine.id} engine={engine} />
          ))}
        </ul>
      )}
      {others.length > 0 && (
        <details open={ready.length === 0}>
          <summary>{words.others(others.length)}</summary>
          <ul className="stack">
            {others.map(({ id, advice }) => (
              <li key={id}>
                <h3>{id}</h3>
                <small className="muted">{advice}</small>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

export function Engines() {
  const loaded = useLoaded(() => api.engines(), []);
  return (
    <Await of={loaded}>
      {({ engines }) => (
        <div className="halves">
          <EngineGroup title={words.translation} engines={engines.filter(({ kind }) => kind !== 'speech')} />
          <EngineGroup title={words.speech} engines={engines.filter(({ kind }) => kind === 'speech')} />
        </div>
      )}
    </Await>
  );
}

export function EnginesPage() {
  const mayTest = useRole('admin');
  return (
    <Page title={words.title} lead={mayTest ? `${words.lead} ${words.testHint}` : words.lead}>
      <Engines />
    </Page>
  );
}
