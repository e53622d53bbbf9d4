import type { JobView } from '#contracts';
import { Host, Outbox } from '#runtime';
import { Injectable } from '@nestjs/common';
import { JobViews } from './job-views.js';

interface Watcher {
  tenant: string;
  id: string;
  show(view: JobView): void;
  /** The job has been deleted. */
  end(): void;
}

const POLL_MS = 400;
/** Between looks for changes in this process. They come in bursts, which this gathers into one look. */
const SOON_MS = 40;
/** Jobs in one query. Other requests get their turn between two. */
const AT_ONCE = 50;

/** Looks at all watched jobs together, however many streams are open. */
@Injectable()
export class Progress {
  private readonly watchers = new Set<Watcher>();
  private timer: NodeJS.Timeout | undefined;
  private dueAt = Infinity;
  private lookedAt = -Infinity;
  private looking = false;
  private changed = false;

  constructor(
    private readonly views: JobViews,
    private readonly host: Host,
    outbox: Outbox,
  ) {
    outbox.changes.on('change', () => {
      this.changed = true;
      this.schedule();
    });
  }

  /** Returns the function that stops watching. */
  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    this.schedule();
    return () => this.watchers.delete(watcher);
  }

  private schedule(): void {
    const rest = SOON_MS + this.watchers.size;
    const delay = this.changed ? Math.max(0, rest - (performance.now() - this.lookedAt)) : POLL_MS;
    if (this.looking || this.watchers.size === 0 || Date.now() + delay >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = Date.now() + delay;
    this.timer = setTimeout(() => void this.look(), delay).unref();
  }

  private async tell(watchers: Watcher[]): Promise<void> {
    const found = await this.views.many(watchers);
    const views = new Map(found.map(({ tenant, view }) => [`${tenant}/${view.id}`, view]));
    for (const watcher of watchers.filter((each) => this.watchers.has(each))) {
      const view = views.get(`${watcher.tenant}/${watcher.id}`);
      if (view) watcher.show(view);
      else watcher.end();
    }
  }

  private async look(): Promise<void> {
    [this.looking, this.changed, this.dueAt] = [true, false, Infinity];
    try {
      const watchers = [...this.watchers];
      for (let first = 0; first < watchers.length; first += AT_ONCE)
        await this.tell(watchers.slice(first, first + AT_ONCE));
    } catch (error) {
      this.host.log.warn({ err: error }, 'could not read progress');
    }
    [this.looking, this.lookedAt] = [false, performance.now()];
    this.schedule();
  }
}
