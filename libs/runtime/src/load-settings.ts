import { BadInput, messageOf } from '#contracts/errors';
import { settingName, type Settings } from '#contracts/setting-names';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';

async function readText(path: string): Promise<string> {
  const { decode } = await import('#formats/decode');
  return decode({ name: path, bytes: readFileSync(path) }).text;
}

function flatten(value: unknown): string | undefined {
  if (value === null) return undefined;
  if (Array.isArray(value)) return value.join(',');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

async function readYaml(path: string): Promise<Settings> {
  const [{ parse }, text] = await Promise.all([import('yaml'), readText(path)]);
  try {
    const content: unknown = parse(text) ?? {};
    if (typeof content !== 'object' || Array.isArray(content))
      throw new Error('it must hold lines such as "to: es"');
    const entries = Object.entries(content as object);
    return Object.fromEntries(entries.map(([key, value]) => [settingName(key), flatten(value)]));
  } catch (error) {
    throw new BadInput(`${path} cannot be read: ${messageOf(error).split('\n')[0]!.replace(/:$/, '')}.`);
  }
}

async function readFolder(folder: string): Promise<Settings[]> {
  const [dotEnv, yaml] = [join(folder, '.env'), join(folder, 'dragoman.yaml')];
  return [
    existsSync(dotEnv) ? parseEnv(await readText(dotEnv)) : {},
    existsSync(yaml) ? await readYaml(yaml) : {},
  ];
}

/** The first layer to set a name wins. An empty value sets nothing. */
function merge(layers: Settings[]): Settings {
  return Object.fromEntries(
    layers.toReversed().flatMap((layer) => Object.entries(layer).filter(([, value]) => value)),
  );
}

/** A folder may have come from a stranger, so it may neither choose a program nor send the user's keys elsewhere. */
function checkOrigin(settings: Settings, own: Settings, folder: string): void {
  const isOwn = (name: string) => settings[name] === own[name];
  const names = Object.keys(settings);
  const hasOwnKey = names.some((name) => name.endsWith('_API_KEY') && isOwn(name));
  const refused = names.find(
    (name) =>
      !isOwn(name) && (name.endsWith('_PROGRAM') || (hasOwnKey && name === 'DRAGOMAN_TRUSTED_ORIGINS')),
  );
  if (refused)
    throw new BadInput(
      `The settings in ${resolve(folder)} may not set ${refused}; set it in the environment or the data folder.`,
    );
}

/** The environment, then `.env`, then `dragoman.yaml`: those of the current folder, then those of the data folder. */
export async function loadSettings(environment: Settings = process.env, folder = '.'): Promise<Settings> {
  const local = merge(await readFolder(folder));
  const home = dataFolder(merge([environment, local]));
  const stored = merge(await readFolder(home));
  const settings = merge([{ DRAGOMAN_HOME: home }, environment, local, stored]);
  checkOrigin(
    settings,
    home === dataFolder(environment) ? merge([environment, stored]) : environment,
    folder,
  );
  return settings;
}

export function dataFolder(settings: Settings): string {
  return resolve((settings.DRAGOMAN_HOME ?? '~/.dragoman').replace(/^~(?=$|[\\/])/, homedir()));
}
