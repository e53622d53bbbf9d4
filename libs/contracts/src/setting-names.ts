// Apart from defaults.ts, so that a command can read its settings before the schemas load.

/** Every setting by its environment name, wherever it was set. */
export type Settings = Readonly<Record<string, string | undefined>>;

/** Carries a local command's settings, as base64 JSON, to the process that holds its data folder. */
export const SETTINGS_HEADER = 'dragoman-settings';

export function flagName(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** `DRAGOMAN_MAX_COST` for `maxCost` or `max-cost`. */
export function settingName(field: string): string {
  return `DRAGOMAN_${flagName(field).replaceAll('-', '_').toUpperCase()}`;
}

/** A setting that holds a comma-separated list. */
export function listSetting(settings: Settings, name: string): string[] {
  return (settings[name] ?? '').split(',').flatMap((item) => item.trim() || []);
}
