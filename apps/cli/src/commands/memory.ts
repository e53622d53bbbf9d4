import { collapseSpaces, counted, plainText } from '#contracts';
import type { Action } from '../context.js';
import { exporting, importing, inProject, languagesOf } from '../project.js';
import { table } from '../terminal.js';

const brief = (text: string) => collapseSpaces(plainText(text)).slice(0, 60);

const list: Action = async (context) => {
  const query = {
    ...languagesOf(context),
    search: context.args[0],
    limit: Number(context.flags.limit ?? 50),
  };
  const result = await inProject(context, (project) => project.memory(query));
  const rows = result.entries.map(({ from, to, origin, source, target }) => [
    `${from}-${to}`,
    origin,
    brief(source),
    brief(target),
  ]);
  context.result(result, () =>
    rows.length > 0 ? table([['PAIR', 'FROM', 'SOURCE', 'TRANSLATION'], ...rows]) : 'Nothing is remembered.',
  );
};

const forget: Action = async (context) => {
  const query = {
    ...languagesOf(context),
    search: context.args[0],
    job: context.flags.job?.toString(),
    all: context.flags.all === true,
  };
  const result = await inProject(context, (project) => project.forget(query));
  context.result(result, () => `Forgot ${counted(result.count, 'translation')}.`);
};

const proposals: Action = async (context) => {
  const result = await inProject(context, (project) => project.proposals());
  const rows = result.proposals.map(({ id, status, from, to, times, rule }) => [
    id,
    status,
    `${from}-${to}`,
    String(times),
    rule,
  ]);
  context.result(result, () =>
    rows.length > 0 ? table([['PROPOSAL', 'STATUS', 'PAIR', 'TIMES', 'CHANGE'], ...rows]) : 'No proposals.',
  );
};

function settling(status: 'approved' | 'rejected'): Action {
  return async (context) => {
    const proposal = await inProject(context, (project) => project.settleProposal(context.args[0]!, status));
    context.result(proposal, () => `${status === 'approved' ? 'Accepted' : 'Rejected'}: ${proposal.rule}`);
  };
}

export const actions = {
  list,
  forget,
  import: importing('memory', 'translation'),
  export: exporting('memory'),
  proposals,
  accept: settling('approved'),
  reject: settling('rejected'),
};
