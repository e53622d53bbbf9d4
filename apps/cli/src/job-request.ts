import { BadInput, jobRequestSchema, parseInput, withDefaults, withProfileDefaults } from '#contracts';
import type { JobRequestInput, Profile } from '#contracts';
import type { Context } from './context.js';
import { sourceAt, uploadOf } from './files.js';

async function profileOf(context: Context): Promise<Profile | undefined> {
  const name = context.option('profile');
  if (!name) return undefined;
  const [{ findAnywhere }, { flattenProfile }] = await Promise.all([
    import('./profile-folder.js'),
    import('#planning'),
  ]);
  return flattenProfile(await findAnywhere(context, name), (base) => findAnywhere(context, base));
}

/** A goal within one language needs no --to. */
async function ownLanguage(file: string, { from, encoding }: JobRequestInput): Promise<unknown> {
  const { examine } = await import('#planning');
  const language =
    from ?? (await examine(await sourceAt(file, encoding as string | undefined), {})).document.language;
  if (!language)
    throw new BadInput(`The language of ${file} is not clear from its text; name it with --from.`);
  return language;
}

/** What the flags, the profile and the settings together ask for: as it is sent, and as it parses. */
export async function requestOf(context: Context, file: string, more: JobRequestInput = {}) {
  const typed = Object.fromEntries(
    Object.entries(context.flags).filter(([name]) => name in jobRequestSchema.shape),
  );
  const profile = await profileOf(context);
  // Without a value, --subtitle-track takes the best one.
  if (typed.subtitleTrack === true) typed.subtitleTrack = 'auto';
  const asked = withProfileDefaults({ ...typed, ...more }, profile);
  const input = { ...withDefaults(asked, context.settings), profile: undefined };
  const { goal = 'translate' } = parseInput(jobRequestSchema.pick({ goal: true }), { goal: input.goal });
  if (goal !== 'translate') input.to = asked.to ?? (await ownLanguage(file, input));
  const attached = async (name: string) =>
    context.option(name) ? uploadOf(context.option(name)!) : undefined;
  const options = {
    resume: true,
    glossary: await attached('glossary'),
    dossier: await attached('dossier'),
    cover: await attached('cover'),
    profile: profile && { name: 'profile.json', content: new Blob([JSON.stringify(profile)]) },
  };
  return { input, options, request: parseInput(jobRequestSchema, input), profile };
}
