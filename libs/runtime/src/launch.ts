// Nothing heavy is imported here, so that the database can start while the services load.
import { BadInput, messageOf } from '#contracts/errors';
import type { Settings } from '#contracts/setting-names';
import type { Service } from './application.js';
import { lockFolder, type FolderLock } from './folder-lock.js';
import { isEmbedded, openInfrastructure } from './infrastructure.js';
import { dataFolder, loadSettings } from './load-settings.js';

export interface LaunchOptions {
  settings: Settings;
  /** Started for one command, and stopped when that ends. */
  transient?: boolean;
  port?: number | undefined;
}

export interface Running {
  /** The gateway's address, if it is among the services. */
  url: string | undefined;
  token: string;
  /** Lets the calls in flight come back, and then closes everything. */
  stop(): Promise<void>;
}

export type ServiceLoader = () => Promise<Service>;

/** Returns undefined if another process holds the data folder. */
export async function launch(
  loaders: readonly ServiceLoader[],
  options: LaunchOptions,
): Promise<Running | undefined> {
  let lock: FolderLock | undefined;
  if (isEmbedded(options.settings)) {
    lock = await lockFolder(dataFolder(options.settings));
    if (!lock) return undefined;
  }
  const infrastructure = await openInfrastructure(options.settings);
  const close = async () => {
    await infrastructure.bus.close();
    await infrastructure.database.pool.close();
    await lock?.release();
  };
  try {
    await import('reflect-metadata');
    const { startApplication } = await import('./application.js');
    const services = await Promise.all(loaders.map((load) => load()));
    const { url, token, stop } = await startApplication(services, infrastructure, options);
    if (url) lock?.advertise({ url, token });
    return {
      url,
      token,
      stop() {
        lock?.withdraw();
        return stop().finally(close);
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Runs services until the process is told to stop. A second signal ends it at once. */
export async function serve(
  loaders: readonly ServiceLoader[],
  options: LaunchOptions,
  ready: (url?: string) => void,
) {
  const running = await launch(loaders, options);
  if (!running) {
    const folder = dataFolder(options.settings);
    throw new BadInput(
      `Another Dragoman is using ${folder}; wait for it, stop it, or set DRAGOMAN_HOME to another.`,
    );
  }
  const signalled = new Promise<void>((resolve) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
  ready(running.url);
  await signalled;
  await running.stop();
}

/** The whole of a service's `main`. */
export async function runAlone(name: string, load: ServiceLoader): Promise<void> {
  try {
    const settings = await loadSettings();
    if (isEmbedded(settings)) {
      throw new BadInput(
        `${name} runs alone only in distributed mode; see docs/settings.md, or use "dragoman serve".`,
      );
    }
    await serve([load], { settings }, (url) => console.error(`${name} is ready${url ? ` at ${url}` : ''}`));
    process.exit(0);
  } catch (error) {
    console.error(messageOf(error));
    process.exit(error instanceof BadInput ? 2 : 1);
  }
}
