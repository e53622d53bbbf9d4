import type { JobRef, Settings } from '#contracts';
import type { Logger } from 'pino';

export interface HostOptions {
  settings: Settings;
  embedded: boolean;
  /** Started for one command, and stopped when that ends. */
  transient: boolean;
  /** Proves that a caller is the user who owns the data folder. */
  token: string;
  log: Logger;
}

/** The process that the services run in. */
export class Host {
  readonly settings: Settings;
  readonly embedded: boolean;
  readonly transient: boolean;
  readonly token: string;
  readonly log: Logger;
  private readonly attended = new Map<string, Settings>();
  private readonly stop = new AbortController();

  constructor(options: HostOptions) {
    ({ settings: this.settings, embedded: this.embedded, transient: this.transient } = options);
    ({ token: this.token, log: this.log } = options);
  }

  /** Aborts when the process starts to shut down. */
  get stopping(): AbortSignal {
    return this.stop.signal;
  }

  beginStopping(): void {
    this.stop.abort();
  }

  /** A local command waits for this job, and lends it its own keys. They stay in memory. */
  attend({ tenant, id }: JobRef, settings: Settings): void {
    this.attended.set(`${tenant}/${id}`, settings);
  }

  /** `dragoman jobs` must not start spending on whatever an earlier command left unfinished. */
  worksOn({ tenant, id }: Omit<JobRef, 'project'>): boolean {
    return !(this.transient && this.embedded) || this.attended.has(`${tenant}/${id}`);
  }

  settingsFor({ tenant, id }: JobRef): Settings {
    return this.attended.get(`${tenant}/${id}`) ?? this.settings;
  }
}
