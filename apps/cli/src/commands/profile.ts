import { BadInput, counted, profileSchema, splitName, type TermStatus } from '#contracts';
import { basename, join, resolve } from 'node:path';
import type { Action, Context } from '../context.js';
import { uploadOf } from '../files.js';
import { requestOf } from '../job-request.js';
import {
  findAnywhere,
  folderOfProfile,
  isProfile,
  localProfiles,
  ownProfiles,
  readProfile,
  writeProfile,
  writeTermStatus,
} from '../profile-folder.js';
import { inProject, namedTerms, termTable } from '../project.js';
import { stoppedShort, waitFor } from '../see-through.js';
import { commandLine, say, table } from '../terminal.js';

function checkFree(context: Context, folder: string): void {
  if (isProfile(folder) && !context.isOn('force'))
    throw new BadInput(
      `There is a profile in ${folder} already; choose another name, or replace it with --force.`,
    );
}

const list: Action = async (context) => {
  const kept = (await inProject(context, (project) => project.profiles())).profiles;
  const profiles = [
    ...localProfiles(context).map(({ name, folder }) => ({
      name,
      where: folder,
      description: readProfile(folder).description,
    })),
    ...kept.map(({ name, description, ready }) => ({
      name,
      where: ready ? 'built in' : 'the project',
      description,
    })),
  ];
  context.result({ profiles }, () =>
    table([
      ['PROFILE', 'WHERE', 'ABOUT'],
      ...profiles.map(({ name, where, description }) => [name, where, description ?? '']),
    ]),
  );
};

const prepare: Action = async (context) => {
  const upload = await uploadOf(context.args[0]!);
  const name = context.flags.name?.toString() ?? splitName(upload.name).stem;
  const folder = resolve(join(context.flags.out?.toString() ?? ownProfiles(context), name));
  checkFree(context, folder);
  const { input, options, request } = await requestOf(context, context.args[0]!, { task: 'profile' });
  const started = await context.session(true).call((client) => client.submit(upload, input, options));
  say(`Reading ${upload.name} with ${started.engine} (${started.model}), as job ${started.id}.`);
  const job = (await waitFor(context, [started]))[0]!;
  if (job.status !== 'published') return stoppedShort(context, job);

  const file = await context.session().call((client) =>
    client.download(
      job.id,
      job.artifacts.find(({ role }) => role === 'profile')!,
    ),
  );
  const profile = profileSchema.parse(await file.json());
  // Its style guide and terms are for these languages, so a job with it needs no --to.
  if (profile.defaults.goal === 'translate') profile.defaults.to = request.to.join();
  await writeProfile(folder, profile);
  const handle = context.flags.out ? folder : name;
  const pending = profile.terms.filter(({ status }) => status === 'pending').length;
  say(
    `${counted(profile.terms.length - pending, 'term')} approved and ${pending} pending; read them with: ${commandLine(['profile', 'report', handle])}`,
  );
  context.result({ name, folder, job: job.id, cost: job.cost, profile }, () => folder);
};

const report: Action = async (context) => {
  const { rulesOf } = await import('#planning');
  const profile = await findAnywhere(context, context.args[0]!);
  const about = [
    profile.description,
    profile.extends && `Extends ${profile.extends}.`,
    ...Object.entries(profile.defaults).map(([flag, value]) => `--${flag} ${String(value)}`),
  ];
  const checks = [
    ...profile.detectors.map(({ avoid, message }) => `Avoid ${avoid.join(', ')}: ${message}`),
    ...profile.audit.map((each) => `Audit: ${each}`),
  ];
  context.result(profile, () =>
    [...about, ...rulesOf(profile), ...checks, termTable(profile.terms)].filter(Boolean).join('\n'),
  );
};

function settling(status: TermStatus): Action {
  return async (context) => {
    const [name, ...named] = context.args as [string, ...string[]];
    const sources = namedTerms(context, named);
    const profile = await findAnywhere(context, name);
    const terms = profile.terms.filter((term) =>
      sources ? sources.includes(term.source) : term.status === 'pending',
    );
    const unknown = sources?.find((source) => !terms.some((term) => term.source === source));
    if (unknown)
      throw new BadInput(`The profile has no term "${unknown}"; "dragoman profile report" shows them.`);
    for (const term of terms) term.status = status;
    const chosen = new Set(terms);
    const folder = folderOfProfile(context, name);
    await (folder
      ? writeTermStatus(
          folder,
          profile.terms.flatMap((term, place) => (chosen.has(term) ? place : [])),
          status,
        )
      : inProject(context, (project) => project.saveProfile(name, profile)));
    context.result({ count: terms.length }, () => `${counted(terms.length, 'term')} ${status}.`);
  };
}

const importFolder: Action = async (context) => {
  const folder = folderOfProfile(context, context.args[0]!);
  if (!folder) throw new BadInput(`${context.args[0]} holds no profile.yaml; name a profile's folder.`);
  const name = context.flags.name?.toString() ?? basename(resolve(folder));
  await inProject(context, (project) => project.saveProfile(name, readProfile(folder)));
  context.result({ name }, () => `The project now keeps the profile ${name}.`);
};

const exportFolder: Action = async (context) => {
  const folder = resolve(context.args[1]!);
  checkFree(context, folder);
  await writeProfile(folder, await findAnywhere(context, context.args[0]!));
  context.result({ folder }, () => folder);
};

export const actions = {
  list,
  prepare,
  report,
  approve: settling('approved'),
  reject: settling('rejected'),
  import: importFolder,
  export: exportFolder,
};
