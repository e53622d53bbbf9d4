import { command, OUT, FORCE, TO, MAX_COST } from './declare.js';

const jobs = () => import('../commands/jobs.js');

command('jobs', 'list jobs, newest first', async () => (await jobs()).list)
  .option('--project <name>', 'only this project')
  .option('--limit <n>', 'how many (default: 50)');
command('status <job>', 'show where a job stands', async () => (await jobs()).status);
command('pause <job>', 'stop buying calls, and keep all work', async () => (await jobs()).pause);
command('resume <job>', 'continue a job and write its files', async () => (await jobs()).resume)
  .option(...MAX_COST)
  .option(...OUT)
  .option(...FORCE);
command('cancel <job>', 'end a job', async () => (await jobs()).cancel);
command('repair <job>', "redo a withheld job's rejected units", async () => (await jobs()).repair)
  .option(...OUT)
  .option(...FORCE);
command(
  'validate <job>',
  "run today's gates on a job's files again",
  async () => (await import('../commands/validate.js')).validate,
);
command(
  'report <job>',
  "print a job's report, and save it as HTML with its evidence",
  async () => (await import('../commands/report.js')).report,
)
  .option('--out <folder>', 'where to save it, instead of the data folder')
  .option(...FORCE);

const evidence = () => import('../commands/evidence.js');
const exchange = () => import('../commands/exchange.js');
command(
  'replay <job>',
  "run a job again from stored replies, and show what today's code decides differently",
  async () => (await evidence()).replay,
);
command(
  'evaluate <job>',
  'score a job, and earlier ones of its source, against a reference',
  async () => (await evidence()).evaluate,
)
  .requiredOption('--reference <file>', 'a translation of the same source')
  .option(...TO);
command(
  'export <job>',
  'write a job as XLIFF 2.0 or TMX, for a human translator',
  async () => (await exchange()).exportJob,
)
  .option('--format <format>', 'xliff (default) or tmx')
  .option(...TO)
  .option(...OUT)
  .option(...FORCE);
command(
  'import <job> <file>',
  "publish an edited XLIFF as a person's edits",
  async () => (await exchange()).importEdits,
)
  .option(...TO)
  .option(...OUT)
  .option(...FORCE);
