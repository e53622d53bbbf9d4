import { path } from '#client';
import { BadInput, type JobView, type ReleaseView } from '#contracts';
import type { Action, Context } from '../context.js';
import { EXIT } from '../exit.js';
import { sourceAt } from '../files.js';
import { checkUnchanged, destinationOf, saveForPreview, saveOutputs } from '../outputs.js';
import { stoppedShort, waitFor } from '../see-through.js';
import { commandLine, say, table } from '../terminal.js';

const SHORT_HASH = 12;

function describe(
  { job, state, edition, details, targets, files, research }: ReleaseView,
  paths?: Map<string, string>,
): string {
  const rows = [
    ['State', state],
    ...Object.entries(details).map(([name, value]) => [name[0]!.toUpperCase() + name.slice(1), value]),
    ...(research
      ? [['Research', research === 'user' ? 'your own dossier' : "a model's, with citations"]]
      : []),
    ...files.map(({ role, name }) => [`  ${role}`, paths?.get(name) ?? name]),
    ...targets.map(({ id, url, notes }) => [
      id,
      [url ?? (state === 'staged' ? 'gets nothing before approval' : ''), ...notes].join(' '),
    ]),
  ];
  const approval =
    state === 'staged'
      ? `\nTo make exactly this public: ${commandLine(['release', job, '--approve', edition!.slice(0, SHORT_HASH)])}`
      : '';
  return table(rows) + approval;
}

/** The route and body of what the flags ask for, if they ask for anything. */
async function decisionOf({ flags }: Context): Promise<[route: string, body: object] | undefined> {
  const { title, author, description, attribution, redoResearch, thumbnail, approve, abort } = flags;
  const mends = { title, author, description, attribution, redoResearch };
  const mending = thumbnail !== undefined || Object.values(mends).some((value) => value !== undefined);
  if ([mending, approve, abort].filter(Boolean).length > 1)
    throw new BadInput('Mend, approve or abort, one at a time: an approval is of the edition as you saw it.');
  if (approve) return ['approve', { edition: approve }];
  if (abort) return ['abort', {}];
  const picture = thumbnail
    ? Buffer.from((await sourceAt(thumbnail.toString())).bytes).toString('base64')
    : undefined;
  return mending ? ['mend', { ...mends, thumbnail: picture }] : undefined;
}

export const release: Action = async (context) => {
  const id = context.args[0]!;
  const decision = await decisionOf(context);
  const session = context.session(decision !== undefined);
  if (decision) {
    const folder = await destinationOf(context, id);
    const keepsFiles = decision[0] === 'abort';
    if (!keepsFiles) await checkUnchanged(context, await session.call((client) => client.job(id)), folder);
    const started = await session.call((client) =>
      client.request<JobView>(path`v1/jobs/${id}/release/${decision[0]}`, { body: decision[1] }),
    );
    const job = (await waitFor(context, [started]))[0]!;
    if (job.status !== 'published' && job.status !== 'needs_review') return stoppedShort(context, job, false);
    if (!keepsFiles) await saveOutputs(context, job, folder);
  }
  const [view, job] = await Promise.all([
    session.call((client) => client.request<ReleaseView>(path`v1/jobs/${id}/release`)),
    session.call((client) => client.job(id)),
  ]);
  if (job.halt && job.status !== 'cancelled')
    say(`${job.halt.message} To continue: ${commandLine(['resume', id])}`);
  const wantsFiles = view.state === 'staged' && (!context.isOn('json') || context.flags.out !== undefined);
  const names = view.files.map(({ name }) => name);
  const paths = wantsFiles ? await saveForPreview(context, job, names) : undefined;
  context.result(view, () => describe(view, paths));
  return view.state === 'staged' ? EXIT.needsPerson : EXIT.done;
};

export const signIn: Action = async (context) => {
  if (context.args[0]!.toLowerCase() !== 'youtube')
    throw new BadInput('Only youtube needs a sign-in; other services take a key.');
  const delivery = await import('#providers/delivery/index');
  await delivery.signIn({
    settings: context.settings,
    open: (url) => say(`Open this in a browser on this machine, and allow access:\n${url}`),
  });
  context.result(
    { signedIn: 'youtube' },
    () => 'Signed in to YouTube. A job that was paused for this goes on with "dragoman resume JOB".',
  );
};
