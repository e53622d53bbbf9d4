import { BadInput, counted, editRequestSchema, type CheckedEdit, type JobView } from '#contracts';
import * as z from 'zod';
import type { Action, Context } from '../context.js';
import { EXIT } from '../exit.js';
import { destinationOf } from '../outputs.js';
import { describeUnit, describeWhole, inReview, languagesToReview, wholeReview } from '../review-units.js';
import { readJson } from '../rows.js';
import { seeThrough } from '../see-through.js';
import { commandLine, say } from '../terminal.js';

/** With no `revision`, an edit replaces whatever is there. */
const editsFile = z.array(editRequestSchema.partial({ revision: true }).extend({ id: z.coerce.string() }));

const jobOf = (context: Context) => context.session(true).call((client) => client.job(context.args[0]!));

async function publish(context: Context, { id }: JobView): Promise<number> {
  const job = await context.session().call((client) => client.publish(id, context.flags.to?.toString()));
  return seeThrough(context, [{ job, folder: await destinationOf(context, id) }]);
}

function sayFindings(unit: string, { findings }: CheckedEdit): void {
  for (const { message } of findings) say(`${unit}: ${message}`);
}

async function saveEditsFrom(context: Context, job: JobView, path: string): Promise<void> {
  const [language, another] = languagesToReview(context, job);
  if (another) throw new BadInput(`Job ${job.id} has several languages; name that of the edits with --to.`);
  const edits = await readJson(path, editsFile);
  const page = await wholeReview(context, job.id, language!, { show: 'all' });
  const units = new Map(page.units.map((unit) => [unit.id, unit]));
  const unknown = edits.find(({ id }) => !units.has(id));
  if (unknown)
    throw new BadInput(`Job ${job.id} has no unit "${unknown.id}"; "dragoman review --all" lists them.`);
  for (const { id, text, heard, revision } of edits) {
    const unit = units.get(id)!;
    const edit = { text, heard, revision: revision ?? unit.edit?.revision ?? 0 };
    unit.edit = await inReview(context, page, (review) => review.save(unit.index, edit));
    sayFindings(id, unit.edit);
  }
  say(`${counted(edits.length, 'edit')} saved.`);
}

async function acceptRecommendations(context: Context, job: JobView): Promise<void> {
  for (const language of languagesToReview(context, job)) {
    const page = await wholeReview(context, job.id, language);
    for (const { id, index } of page.units.filter(({ edit, recommendation }) => !edit && recommendation))
      sayFindings(id, await inReview(context, page, (review) => review.accept(index)));
  }
}

export const approve: Action = async (context) => {
  const job = await jobOf(context);
  if (context.flags.edits) await saveEditsFrom(context, job, context.flags.edits.toString());
  if (context.flags.accept) await acceptRecommendations(context, job);
  return publish(context, job);
};

export const reject: Action = async (context) => {
  const job = await context
    .session()
    .call((client) => client.reject(context.args[0]!, context.flags.reason?.toString()));
  context.result(job, () => `Job ${job.id} is rejected.`);
};

export const review: Action = async (context) => {
  const job = await jobOf(context);
  const query = {
    show: context.flags.all ? ('all' as const) : undefined,
    search: context.flags.search?.toString(),
  };
  const reviews = await Promise.all(
    languagesToReview(context, job).map((language) => wholeReview(context, job.id, language, query)),
  );
  if (context.isOn('json') || !process.stdin.isTTY || !process.stdout.isTTY) {
    if (!query.show && !query.search && reviews.every(({ units }) => units.length === 0))
      say(`Nothing is flagged. To read every unit: ${commandLine(['review', job.id, '--all'])}`);
    return context.result({ job: job.id, status: job.status, reviews }, () =>
      reviews.flatMap((page) => [...page.units.map(describeUnit), describeWhole(page)]).join('\n\n'),
    );
  }
  const decision = await (await import('../review-dialogue.js')).reviewInTerminal(context, reviews);
  if (decision === 'publish') return publish(context, job);
  if (decision === 'reject') return reject(context);
  say(`Your edits are saved. To go on: ${commandLine(['review', job.id])}`);
  return job.status === 'needs_review' ? EXIT.needsPerson : EXIT.done;
};
