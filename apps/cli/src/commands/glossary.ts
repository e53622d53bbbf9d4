import { BadInput, counted, type TermStatus } from '#contracts';
import type { Action, Context } from '../context.js';
import { exporting, importing, inProject, languagesOf, namedTerms, termTable } from '../project.js';
import { table } from '../terminal.js';

const list: Action = async (context) => {
  const result = await inProject(context, (project) =>
    project.terms({ ...languagesOf(context), status: context.flags.status?.toString() }),
  );
  context.result(result, () => termTable(result.terms));
};

/** Approves one term with another rendering, keeping what is known of it. */
async function approveAs(context: Context, target: string): Promise<{ count: number }> {
  const [source, another] = context.args;
  const { terms } = await inProject(context, (project) => project.terms(languagesOf(context)));
  const [known, twin] = terms.filter((term) => term.source === source);
  const { from = known?.from, to = known?.to } = languagesOf(context);
  if (!source || another || twin || !from || !to)
    throw new BadInput('--as takes one term in one pair of languages; name them with --from and --to.');
  return inProject(context, (project) =>
    project.addTerms({ from, to, terms: [{ ...known, source, target }] }),
  );
}

function settling(status: TermStatus): Action {
  return async (context) => {
    const sources = namedTerms(context, context.args);
    const result = context.flags.as
      ? await approveAs(context, context.flags.as.toString())
      : await inProject(context, (project) =>
          project.settleTerms({ ...languagesOf(context), status, sources }),
        );
    if (sources && result.count === 0)
      throw new BadInput('The glossary has no such term; "dragoman glossary list" shows them.');
    context.result(result, () => `${counted(result.count, 'term')} ${status}.`);
  };
}

const report: Action = async (context) => {
  const latest = async () =>
    (await context.session().call((client) => client.jobs({ project: context.option('project') }))).jobs.find(
      ({ task }) => task === 'translate',
    )?.id;
  const id = context.args[0] ?? (await latest());
  if (!id) throw new BadInput('There is no job to report on yet.');
  const result = await context.session().call((client) => client.glossaryReport(id));
  const rows = result.terms.map(({ source, target, to, uses, followed }) => [
    source,
    target,
    to,
    `${followed} of ${uses}`,
  ]);
  context.result(result, () =>
    rows.length > 0
      ? table([['SOURCE', 'RENDERING', 'TO', 'FOLLOWED'], ...rows])
      : `No term occurs in job ${id}.`,
  );
};

export const actions = {
  list,
  approve: settling('approved'),
  reject: settling('rejected'),
  import: importing('glossary', 'term'),
  export: exporting('glossary'),
  report,
};
