import { BadInput, messageOf, parseInput, profileSchema, type Profile } from '#contracts';
import { decode } from '#formats/decode';
import { writeAtomically } from '#runtime/atomic-file';
import { dataFolder } from '#runtime/load-settings';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, parseDocument, stringify } from 'yaml';
import type { Context } from './context.js';
import { prepareFolder } from './files.js';

const FILES = { rules: 'profile.yaml', prompt: 'prompt.md', terms: 'terms.yaml' };
const TERMS_HEADING =
  '# Only approved terms bind a job. Change a status here, or with "dragoman profile approve".';

export const isProfile = (folder: string) =>
  Object.values(FILES).some((name) => existsSync(join(folder, name)));
export const ownProfiles = ({ settings }: Context) => join(dataFolder(settings), 'profiles');
const shelves = (context: Context) => ['profiles', ownProfiles(context)];

/** A name is looked for as a folder, then in ./profiles, then in the data folder. */
export function folderOfProfile(context: Context, name: string): string | undefined {
  return [name, ...shelves(context).map((shelf) => join(shelf, name))].find(isProfile);
}

export function localProfiles(context: Context): { name: string; folder: string }[] {
  const all = shelves(context).flatMap((shelf) =>
    (existsSync(shelf) ? readdirSync(shelf) : []).map((name) => ({ name, folder: join(shelf, name) })),
  );
  return all.filter(({ folder }) => isProfile(folder));
}

const read = (folder: string, name: string) =>
  existsSync(join(folder, name)) ? decode({ name, bytes: readFileSync(join(folder, name)) }).text : '';

export function readProfile(folder: string): Profile {
  const part = (name: string, fields: (text: string) => unknown): Profile => {
    try {
      return parseInput(profileSchema, fields(read(folder, name)) ?? {});
    } catch (error) {
      const reason = messageOf(error).split('\n')[0]!.replace(/:$/, '.');
      throw new BadInput(`${join(folder, name)} cannot be read: ${reason}`);
    }
  };
  return {
    ...part(FILES.rules, (yaml) => parse(yaml)),
    prompt: part(FILES.prompt, (prompt) => ({ prompt: prompt.trim() })).prompt,
    terms: part(FILES.terms, (yaml) => ({ terms: (parse(yaml) as unknown) ?? [] })).terms,
  };
}

const write = (folder: string, name: string, text: string) =>
  writeAtomically(join(folder, name), (partial) => writeFile(partial, text));

/** Changes the terms at these places in the list, and keeps the user's comments. */
export async function writeTermStatus(folder: string, places: number[], status: string): Promise<void> {
  if (places.length === 0) return;
  const terms = parseDocument(read(folder, FILES.terms));
  for (const place of places) terms.setIn([place, 'status'], status);
  await write(folder, FILES.terms, terms.toString());
}

export async function writeProfile(folder: string, profile: Profile): Promise<void> {
  await prepareFolder(folder);
  await write(folder, FILES.rules, stringify({ ...profile, prompt: undefined, terms: undefined }));
  await write(folder, FILES.prompt, `${profile.prompt}\n`);
  await write(folder, FILES.terms, `${TERMS_HEADING}\n${stringify(profile.terms)}`);
}

/** A profile from a folder, or else from the project. */
export async function findAnywhere(context: Context, name: string): Promise<Profile> {
  const folder = folderOfProfile(context, name);
  return folder
    ? readProfile(folder)
    : context.session().call((client) => client.project(context.option('project')).profile(name));
}
