import { BadInput } from '#contracts';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Action } from '../context.js';
import { saveReports } from '../outputs.js';
import { say } from '../terminal.js';

export const report: Action = async (context) => {
  const job = await context.session().call((client) => client.job(context.args[0]!));
  const languages = [
    ...new Set(job.artifacts.flatMap(({ name, language }) => (name === 'report.md' ? language : []))),
  ];
  if (languages.length === 0)
    throw new BadInput(`Job ${job.id} is ${job.status} and has no report yet; resume it to get one.`);
  const out = context.flags.out?.toString();
  const reports = [];
  const texts: string[] = [];
  for (const language of languages) {
    const folder = await saveReports(
      context,
      job,
      language,
      out && languages.length > 1 ? join(out, language) : out,
    );
    const scorecard = JSON.parse(await readFile(join(folder, 'scorecard.json'), 'utf8')) as object;
    reports.push({ language, folder, html: join(folder, 'report.html'), scorecard });
    texts.push(await readFile(join(folder, 'report.md'), 'utf8'));
  }
  context.result({ job: job.id, reports }, () => texts.join('\n'));
  for (const { html } of reports) say(`As a page, beside its manifest: ${html}`);
};
