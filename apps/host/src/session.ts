import { ApiError, Client, Unreachable, type Address } from '#client';
import type { JobView } from '#contracts';
import { BadInput } from '#contracts/errors';
import { SETTINGS_HEADER, type Settings } from '#contracts/setting-names';
import { advertisedInstance, type Instance } from '#runtime/folder-lock';
import { isEmbedded } from '#runtime/infrastructure';
import { launch, type Running } from '#runtime/launch';
import { dataFolder } from '#runtime/load-settings';
import { setTimeout as sleep } from 'node:timers/promises';
import { serviceLoaders } from './services.js';

/** The holder of a data folder may be finishing its calls in flight. */
const LONGEST_WAIT_MS = 90_000;
const LENT_SETTINGS =
  /^DRAGOMAN_(?!(DATABASE|NATS|S3)_URL|(API|ADMIN)_KEY)|^(OPENAI|GEMINI|DEEPSEEK|ANTHROPIC|OPENROUTER|LLAMA|ASSEMBLYAI|DEEPGRAM|SPEECHMATICS|WHISPER_CPP|POCKETSPHINX|PIPER|ESPEAK|YOUTUBE|IA|AWS|GITHUB|GH|GIT)_/;

export interface SessionOptions {
  settings: Settings;
  server?: string | undefined;
  /** Whether this command waits for jobs, and so needs the workers. */
  works: boolean;
}

/** A connection to a gateway: a given server, the process that holds the data folder, or one started here. */
export class Session {
  private connection: Promise<Client>;
  private own: Running | undefined;
  private everAnswered = false;

  constructor(private readonly options: SessionOptions) {
    this.connection = this.connect();
    // The first call reports a failure.
    this.connection.catch(() => undefined);
  }

  get isRemote(): boolean {
    return this.options.server !== undefined;
  }

  /** Once connected: whether no other process has the data folder, so that nothing runs but what this one starts. */
  get isAlone(): boolean {
    return this.own !== undefined && isEmbedded(this.options.settings);
  }

  /** If the gateway goes away, as when the command that hosted it ends, finds or starts another and calls again. */
  async call<T>(use: (client: Client, again: boolean) => Promise<T>): Promise<T> {
    let lost: { since: number; last: number } | undefined;
    for (;;) {
      const { connection } = this;
      const client = await connection;
      try {
        const result = await use(client, lost !== undefined);
        this.everAnswered = true;
        return result;
      } catch (error) {
        const gone = error instanceof Unreachable || (error instanceof ApiError && error.status === 503);
        const now = Date.now();
        lost = { since: lost && now - lost.last < 5000 ? lost.since : now, last: now };
        const hopeless =
          this.own || (this.isRemote && !this.everAnswered) || now - lost.since > LONGEST_WAIT_MS;
        if (!gone || (hopeless && this.connection === connection)) throw error;
        if (this.connection === connection)
          this.connection = sleep(this.isRemote ? 500 : 50).then(() => this.connect());
      }
    }
  }

  /** Waits until a job stops running. */
  follow(id: string, show?: (job: JobView) => void, signal?: AbortSignal): Promise<JobView> {
    return this.call(async (client, again) => {
      if (again) await client.act(id, 'attend');
      return client.watch(id, show, signal);
    });
  }

  async close(): Promise<void> {
    await this.connection.catch(() => undefined);
    await this.own?.stop();
  }

  private async connect(): Promise<Client> {
    const { settings, server, works } = this.options;
    if (server !== undefined) return new Client(remoteAddress(server, settings));
    const loaders = serviceLoaders(works || isEmbedded(settings) ? undefined : ['gateway']);
    for (const deadline = Date.now() + LONGEST_WAIT_MS; Date.now() < deadline; await sleep(50)) {
      this.own = await launch(loaders, { settings, transient: true, port: 0 });
      const instance = this.own ? (this.own as Instance) : advertisedInstance(dataFolder(settings));
      if (instance) return new Client(localAddress(instance, settings));
    }
    throw new BadInput(
      `Another Dragoman holds ${dataFolder(settings)} and does not answer; stop it, or set DRAGOMAN_HOME.`,
    );
  }
}

function remoteAddress(server: string, settings: Settings): Address {
  const url = /^\w+:\/\//.test(server) ? server : `http://${server}`;
  if (!URL.canParse(url))
    throw new BadInput(`"${server}" is not an address; give one such as http://127.0.0.1:8737.`);
  const key = settings.DRAGOMAN_API_KEY?.trim();
  if (key && /[^\x21-\x7e]/.test(key))
    throw new BadInput('DRAGOMAN_API_KEY holds a character that no key has; copy the key again.');
  return { url, key };
}

function localAddress({ url, token }: Instance, settings: Settings): Address {
  const lent = Object.fromEntries(Object.entries(settings).filter(([name]) => LENT_SETTINGS.test(name)));
  const headers = {
    authorization: `Bearer ${token}`,
    [SETTINGS_HEADER]: Buffer.from(JSON.stringify(lent)).toString('base64'),
  };
  return { url, headers };
}
