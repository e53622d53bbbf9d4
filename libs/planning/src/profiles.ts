import { BadInput, profileSchema, type Profile } from '#contracts';

const DEEPEST = 8;

/** Profiles that are always there. */
export const READY_PROFILES: Record<string, Profile> = {
  audiobook: profileSchema.parse({
    description: 'For a book that will be read aloud. It also writes the listening text.',
    extends: 'common',
    defaults: { listen: true },
    prompt:
      'The text will be heard, not seen. Prefer sentences that can be followed in one hearing, and write abbreviations out.',
  }),
  common: profileSchema.parse({
    description: 'Faithful and natural, for any work. Prepared profiles extend it.',
    prompt:
      'Keep wordplay, idiom and strong language at the strength of the source. Leave quotations in a third language as they are.',
  }),
};

function extend(base: Profile, own: Profile): Profile {
  const sources = new Set(own.terms.map(({ source, to }) => `${to} ${source}`));
  return {
    ...base,
    ...own,
    extends: undefined,
    defaults: { ...base.defaults, ...own.defaults },
    policy: base.policy || own.policy ? { ...base.policy, ...own.policy } : undefined,
    address: [...base.address, ...own.address],
    voices: { ...base.voices, ...own.voices },
    detectors: [...base.detectors, ...own.detectors],
    audit: [...base.audit, ...own.audit],
    prompt: [base.prompt, own.prompt].filter(Boolean).join('\n'),
    terms: [...own.terms, ...base.terms.filter(({ source, to }) => !sources.has(`${to} ${source}`))],
  };
}

export type FindProfile = (name: string) => Promise<Profile | undefined>;

export async function findProfile(name: string, find: FindProfile): Promise<Profile> {
  const profile =
    (await find(name)) ?? (Object.hasOwn(READY_PROFILES, name) ? READY_PROFILES[name] : undefined);
  if (!profile) throw new BadInput(`There is no profile "${name}"; "dragoman profile list" shows them.`);
  return profile;
}

/** A profile with all that it extends folded in. */
export async function flattenProfile(profile: Profile, find: FindProfile, depth = 0): Promise<Profile> {
  if (!profile.extends) return profile;
  if (depth === DEEPEST)
    throw new BadInput(`The profile "${profile.extends}" extends itself; take out its "extends".`);
  return extend(await flattenProfile(await findProfile(profile.extends, find), find, depth + 1), profile);
}

/** What a profile tells the models, a line each. */
export function rulesOf({ prompt, extent, address, voices }: Profile): string[] {
  const spoken = Object.entries(voices).map(([name, voice]) => `${name}: ${voice}`);
  return [prompt.trim(), extent ?? '', ...address, ...spoken].filter(Boolean);
}
