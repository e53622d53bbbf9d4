import type { JobView } from '#contracts';
import { counted, dollars, duration } from '#contracts/wording';
import { say, showStatus } from './terminal.js';

const WIDTH = 24;
/** Where stderr is a file or a pipe, a line this often. */
const LOG_EVERY_MS = 5000;

const bar = (share: number) => '█'.repeat(Math.floor(WIDTH * share)).padEnd(WIDTH, '░');

/** One bar for all the jobs of a command. */
export class ProgressBar {
  private readonly jobs = new Map<string, JobView>();
  private loggedAt = Date.now();

  show(job: JobView): void {
    this.jobs.set(job.id, job);
    if (process.stderr.isTTY) return showStatus(this.line());
    if (job.status !== 'running' || Date.now() - this.loggedAt < LOG_EVERY_MS) return;
    this.loggedAt = Date.now();
    say(this.line());
  }

  private line(): string {
    const jobs = [...this.jobs.values()];
    const sum = (value: (job: JobView) => number) => jobs.reduce((total, job) => total + value(job), 0);
    const all = sum(({ units }) => units.translatable);
    const until = jobs.find(({ halt }) => halt?.until)?.halt;
    if (until) return `Until ${new Date(until.until!).toLocaleString()}: ${until.message}`;
    if (all === 0)
      return jobs.some(({ transcribes, format }) => transcribes && !format) ? 'Transcribing…' : 'Reading…';
    const { activity } = jobs.find((job) => job.activity) ?? {};
    if (activity) return `${bar(activity.share)}  ${activity.name}`;
    const done = sum(({ units }) => units.approved + units.rejected);
    const left = Math.max(...jobs.map(({ secondsLeft }) => secondsLeft ?? 0));
    const spent = sum(({ cost }) => cost.usd ?? 0);
    return [
      bar(done / all),
      `${done.toLocaleString('en')} of ${counted(all, 'unit')}`,
      ...(spent > 0 ? [dollars(spent)] : []),
      ...(done === all ? ['checking the whole'] : left > 0 ? [`about ${duration(left)} left`] : []),
    ].join('  ');
  }
}
