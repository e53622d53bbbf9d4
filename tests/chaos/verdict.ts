/** A reply is in flight until it is stored, which on a loaded machine can be this long after it was sent. */
const STORING_MS = 1500;

/** Has the database itself note every commit of a step. */
export const WITNESS = `
  create table commits (job_id text, step text, subject text);
  create function note_commit() returns trigger language plpgsql as
    $$ begin insert into commits values (new.job_id, new.id, new.subject); return null; end $$;
  create trigger witness after update of state on steps for each row when (new.state = 'done') execute function note_commit()`;

const overlap = (a, b) => a.from <= b.to && b.from <= a.to;

/** Whether the process that made a call was killed or frozen before it could store the reply. */
function wasInFlight(call, faults) {
  const flight = { from: call.from - STORING_MS, to: call.to + STORING_MS };
  for (const fault of faults)
    if (fault.database && overlap(fault, flight)) flight.to = Math.max(flight.to, fault.to + STORING_MS);
  return faults.some((fault) => fault.key === call.key && overlap(fault, flight));
}

function byRequest(calls) {
  const groups = new Map();
  for (const call of calls) groups.set(call.request, [...(groups.get(call.request) ?? []), call]);
  return groups;
}

/** The calls beyond those of the undisturbed run, and how many of them no fault accounts for. */
export function repurchases(calmCalls, stormCalls, faults) {
  const needed = byRequest(calmCalls);
  let [again, unexplained] = [0, 0];
  for (const [request, calls] of byRequest(stormCalls)) {
    const extra = Math.max(0, calls.length - (needed.get(request)?.length ?? 0));
    again += extra;
    unexplained += Math.max(0, extra - calls.filter((call) => wasInFlight(call, faults)).length);
  }
  return { again, unexplained };
}

/** What the database shows to be wrong, one line each. */
export async function brokenRecords({ query }) {
  const twice = await query('select job_id, step, subject from commits group by 1, 2, 3 having count(*) > 1');
  const unbalanced = await query(
    `select id from jobs j where status = 'published' and spent + reserved <>
       (select coalesce(sum(case state when 'open' then reserved else usd end), 0) from calls where job_id = j.id)`,
  );
  return [
    ...twice.map(({ job_id, step, subject }) =>
      subject === 'document.approved' ? `${job_id} was published twice` : `${job_id} committed ${step} twice`,
    ),
    ...unbalanced.map(({ id }) => `${id} has spent another sum than its ledger shows`),
  ];
}
