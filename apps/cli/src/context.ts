import { settingName, type Settings } from '#contracts/setting-names';
import { loadSettings } from '#runtime/load-settings';
import type { Command } from 'commander';
import { Session } from '../../host/src/session.js';
import { EXIT } from './exit.js';
import { print } from './terminal.js';

/** What every command gets. */
export class Context {
  private opened: Session | undefined;

  constructor(
    readonly args: string[],
    /** As typed, without defaults. */
    readonly flags: Record<string, string | boolean | undefined>,
    readonly settings: Settings,
  ) {}

  /** A flag's value, or else its setting's. */
  option(name: string): string | undefined {
    return this.flags[name]?.toString() ?? this.settings[settingName(name)];
  }

  isOn(name: string): boolean {
    return /^(true|1|yes|on)$/i.test(this.option(name) ?? '');
  }

  /** Starts connecting when it is first asked for. `works`: the command will wait for a job. */
  session(works = false): Session {
    return (this.opened ??= new Session({ settings: this.settings, server: this.option('server'), works }));
  }

  /** Prints the command's result, as JSON or for a person. */
  result(value: unknown, forPerson: () => string): void {
    const text = this.isOn('json') ? JSON.stringify(value) : forPerson();
    if (text) print(text);
  }

  close(): Promise<void> | undefined {
    return this.opened?.close();
  }
}

/** Returns the exit status, if it is not 0. */
export type Action = (context: Context) => Promise<number | void>;

export async function runAction(
  command: Command,
  load: () => Promise<Action>,
  early: boolean,
): Promise<void> {
  const context = new Context(command.args, command.optsWithGlobals(), await loadSettings());
  try {
    // The database starts on its own thread while the command's code loads.
    if (early && !context.isOn('dryRun')) context.session(true);
    process.exitCode = (await (await load())(context)) ?? EXIT.done;
  } finally {
    await context.close();
  }
}
