import type { ProjectClient } from '#client';
import type { Proposal } from '#contracts';
import { useAction } from '../state/action.js';
import { useLoaded } from '../state/loaded.js';
import { useRole } from '../state/role.js';
import { t } from '../strings.js';
import { Await, Badge, Empty, Outcome } from '../ui/notice.js';
import { LibraryPage } from './library-page.js';

export function Proposals({ project }: { project: ProjectClient }) {
  const loaded = useLoaded(() => project.proposals(), []);
  const action = useAction(loaded.reload);
  const mayChange = useRole('review');
  const settle = ({ id }: Proposal, status: 'approved' | 'rejected') =>
    action.run(() => project.settleProposal(id, status));
  return (
    <LibraryPage shelf="proposals">
      <Outcome of={action} />
      <Await of={loaded}>
        {({ proposals }) =>
          proposals.length === 0 ? (
            <Empty {...t.proposals.none} />
          ) : (
            <ul className="card rows">
              {proposals.map((proposal) => (
                <li key={proposal.id} className="row spread">
                  <div>
                    <p dir="auto">{proposal.rule}</p>
                    <small className="muted">
                      {t.languages(proposal.from, proposal.to)} · {t.proposals.times(proposal.times)} ·{' '}
                      {proposal.term ? t.proposals.asTerm : t.proposals.asRule}
                    </small>
                  </div>
                  {mayChange && proposal.status === 'pending' ? (
                    <div className="row">
                      <button onClick={() => settle(proposal, 'approved')}>{t.approve}</button>
                      <button className="quiet" onClick={() => settle(proposal, 'rejected')}>
                        {t.reject}
                      </button>
                    </div>
                  ) : (
                    <Badge tone={proposal.status === 'approved' ? 'good' : 'plain'}>
                      {t.settled[proposal.status]}
                    </Badge>
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Await>
    </LibraryPage>
  );
}
