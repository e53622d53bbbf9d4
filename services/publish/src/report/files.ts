import type { NewFile } from '../artifacts.js';
import { reportOf } from './content.js';
import { reportHtml } from './html.js';
import { reportMarkdown } from './markdown.js';
import { scorecardOf, type Outcome } from './scorecard.js';

export function reportFiles(outcome: Outcome): NewFile[] {
  const scorecard = scorecardOf(outcome);
  const report = reportOf(outcome, scorecard);
  const failed = outcome.manifest.units.filter(({ verdict }) => verdict === 'rejected');
  const file = (name: string, mediaType: string, text: string): NewFile => ({
    name,
    role: 'report',
    mediaType,
    bytes: Buffer.from(text),
  });
  return [
    file('report.html', 'text/html', reportHtml(report)),
    file('report.md', 'text/markdown', reportMarkdown(report)),
    file('scorecard.json', 'application/json', `${JSON.stringify(scorecard, null, 2)}\n`),
    file(
      'failed-units.jsonl',
      'application/jsonl',
      failed.map((unit) => `${JSON.stringify(unit)}\n`).join(''),
    ),
  ];
}
