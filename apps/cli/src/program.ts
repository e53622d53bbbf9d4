// Only declarations: `--help` must not wait for any command's code.
import { version } from '#package.json' with { type: 'json' };
import { Command } from 'commander';
import type { Action } from './context.js';

export const program = new Command('dragoman')
  .description('Translates subtitles, and proves each translation complete before publishing it.')
  .version(version)
  .option('--json', 'print one JSON value on stdout')
  .option('--server <url>', 'use this Dragoman server instead of the data folder')
  .configureHelp({ showGlobalOptions: true })
  .showSuggestionAfterError()
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit status: 0 published, 1 failed, 2 bad input or usage, 3 needs a person, 4 paused.',
  );

function command(
  usage: string,
  description: string,
  load: () => Promise<Action>,
  { startsAtOnce = false } = {},
) {
  const added = program.command(usage).description(description);
  return added.action(async () => (await import('./context.js')).runAction(added, load, startsAtOnce));
}

const jobs = () => import('./commands/jobs.js');
const FROM = ['--from <language>', "the source's language, if it should not be detected"] as const;
const ENCODING = [
  '--encoding <name>',
  "the source's character encoding, if it should not be detected",
] as const;
const OUT = ['--out <folder>', 'where to write, instead of beside the source'] as const;
const FORCE = ['--force', 'replace a file that Dragoman did not write, or that has changed since'] as const;
const MAX_COST = ['--max-cost <usd>', 'pause before a job spends more than this (default: 15)'] as const;

command(
  'translate <files...>',
  'translate files; the same command again resumes',
  async () => (await import('./commands/translate.js')).translate,
  { startsAtOnce: true },
)
  .option('--to <languages>', 'tags or English names, such as es,pt-BR,German')
  .option(...FROM)
  .option(...OUT)
  .option('--preset <name>', 'fast')
  .option('--engine <name>', 'apertium, openai, gemini, deepseek, anthropic, openrouter, ollama or llama.cpp')
  .option('--model <id>', "the engine's model")
  .option('--base-url <url>', 'any OpenAI-compatible server')
  .option('--fallback-model <id>', 'takes the units that the model refuses or keeps getting wrong')
  .option('--context-tokens <n>', "the model's context, if it is small (4096 for ollama and llama.cpp)")
  .option('--concurrency <n>', 'the most calls in flight (default: adapts)')
  .option(...ENCODING)
  .option(...MAX_COST)
  .option('--price <in,out>', 'US dollars a million tokens, for a model that is not in the price table')
  .option('--project <name>', 'keeps jobs and reuse apart from other projects')
  .option('--job-id <id>', 'name the job yourself')
  .option('--dry-run', 'show what it would take, and call nothing')
  .option(...FORCE);

command(
  'inspect <file>',
  "show a file's format, language and units",
  async () => (await import('./commands/inspect.js')).inspect,
)
  .option(...FROM)
  .option(...ENCODING);

command(
  'check [source] [target]',
  "run the gates on anybody's translation",
  async () => (await import('./commands/check.js')).check,
)
  .option('--rows <file>', 'check JSON Lines of {id, from, to, source, target} instead')
  .option(...FROM)
  .option('--to <language>', "the target's language, if it should not be detected");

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
  async () => (await import('./commands/validate.js')).validate,
);
command(
  'report <job>',
  "print a job's report, and save it as HTML with its evidence",
  async () => (await import('./commands/report.js')).report,
).option('--out <folder>', 'where to save it, instead of the data folder');

command(
  'serve',
  'run the API and the workers until stopped',
  async () => (await import('./commands/serve.js')).serve,
)
  .option('--port <port>', 'default: 8737')
  .option('--services <names>', 'only these, in distributed mode');
command(
  'migrate',
  'bring the database up to date',
  async () => (await import('./commands/migrate.js')).migrate,
);
command(
  'doctor',
  'check folders, servers, programs and keys',
  async () => (await import('./commands/doctor.js')).doctor,
);
