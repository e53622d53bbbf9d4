import { path } from '#client';
import type { JobView } from '#contracts';
import { nextStatus, type JobCommand } from '#contracts/job-states';
import { api } from '../api.js';
import type { Action } from '../state/action.js';
import { useRole } from '../state/role.js';
import { go, links } from '../state/route.js';
import { t } from '../strings.js';
import { Ask } from '../ui/dialog.js';
import { isOverBudget } from './attention.js';

export function JobActions({ job, action, reload }: { job: JobView; action: Action; reload: () => void }) {
  const { id, status, targets } = job;
  const may = (command: JobCommand) => nextStatus(status, command) !== undefined;
  const mayDelete = useRole('admin');
  // A staged release is ended by aborting it, which also deletes what was uploaded.
  const staged = targets.some(({ state }) => state === 'staged');
  const repairable =
    status === 'needs_review' &&
    targets.some(({ state, units }) => state === 'withheld' && units.rejected > 0);
  const remove = () => api.request(path`v1/jobs/${id}`, { method: 'DELETE' }).then(() => go(links.jobs));
  return (
    <>
      {may('pause') && <button onClick={() => action.run(() => api.act(id, 'pause'))}>{t.job.pause}</button>}
      {may('resume') && !isOverBudget(job) && (
        <button className="primary" onClick={() => action.run(() => api.resume(id))}>
          {t.job.resume}
        </button>
      )}
      {repairable && <button onClick={() => action.run(() => api.act(id, 'repair'))}>{t.job.repair}</button>}
      {may('cancel') && !staged && (
        <Ask danger words={t.job.cancel} work={() => api.act(id, 'cancel').then(reload)} />
      )}
      {mayDelete && status !== 'running' && <Ask danger words={t.job.remove} work={remove} />}
    </>
  );
}
