// Only declarations: `--help` must not wait for any command's code.
import { version } from '#package.json' with { type: 'json' };
import { Command } from 'commander';
import type { Action } from './context.js';

export const program = new Command('dragoman')
  .description('Translates subtitles and books, and proves each translation complete before publishing it.')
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
  { startsAtOnce = false, parent = program, isDefault = false } = {},
) {
  const added = parent.command(usage, { isDefault }).description(description);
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
const WEIGHTS = ['--weights <file>', 'a JSON object of engine name to trust'] as const;
const PROJECT = ['--project <name>', 'default: default'] as const;
const TO = ['--to <language>', 'the target language'] as const;
const MAX_COST = ['--max-cost <usd>', 'pause before a job spends more than this (default: 15)'] as const;

function withEngine(each: Command): Command {
  return each
    .option(
      '--engine <name>',
      'apertium, openai, gemini, deepseek, anthropic, openrouter, ollama or llama.cpp',
    )
    .option('--model <id>', "the engine's model")
    .option('--base-url <url>', 'any OpenAI-compatible server')
    .option('--fallback-model <id>', 'takes the units that the model refuses or keeps getting wrong')
    .option(
      '--models <role=model,...>',
      'models for the director, glossary, auditor, polisher or adjudicator',
    )
    .option('--candidates <engine:model,...>', 'more engines to translate side by side')
    .option('--context-tokens <n>', "the model's context, if it is small (4096 for ollama and llama.cpp)")
    .option('--concurrency <n>', 'the most calls in flight (default: adapts)')
    .option(...MAX_COST)
    .option('--price <in,out>', 'US dollars a million tokens, for a model that is not in the price table');
}

withEngine(
  command(
    'translate <files...>',
    'translate files; the same command again resumes',
    async () => (await import('./commands/translate.js')).translate,
    { startsAtOnce: true },
  ),
)
  .option('--to <languages>', 'tags or English names, such as es,pt-BR,German')
  .option(...FROM)
  .option(...OUT)
  .option('--preset <name>', 'fast, standard (the default for language models) or thorough')
  .option('--goal <goal>', 'translate, or within one language: modernise, explain or polish')
  .option('--glossary <file>', 'CSV, TSV, XLSX, YAML or TBX')
  .option('--profile <name>', "a profile's name or folder")
  .option('--format <ext>', "write another format than the source's")
  .option('--bilingual', 'put each translation after its source')
  .option('--fit', 'lengthen or condense cues that cannot be read in time')
  .option('--no-fit', 'keep every time as it is')
  .option('--text-first', 'rebuild a tangled EPUB or DOCX from its text and structure')
  .option('--sequential', 'translate in order, with the story so far: slower')
  .option('--renew', "take a new brief and today's memory instead of an earlier run's")
  .option(...ENCODING)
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
  'convert <file>',
  'write a file in another format, untranslated',
  async () => (await import('./commands/convert.js')).convertFile,
)
  .option('--format <ext>', 'such as vtt, ass, epub, docx, md or txt')
  .option(...OUT)
  .option(...ENCODING)
  .option(...FORCE);

command(
  'pick',
  "choose among engines' translations, as jobs do",
  async () => (await import('./commands/pick.js')).pick,
)
  .requiredOption('--rows <file>', 'JSON Lines of {id, from, to, source, candidates: [{system, text}]}')
  .option(...WEIGHTS);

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

const evidence = () => import('./commands/evidence.js');
const exchange = () => import('./commands/exchange.js');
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

/** A command with actions of its own. Alone, it does the first. */
function group<Name extends string>(
  name: string,
  description: string,
  load: () => Promise<Record<Name, Action>>,
) {
  const parent = program.command(name).description(description);
  return (action: Name, args: string, about: string) =>
    command(`${action} ${args}`.trim(), about, async () => (await load())[action], {
      parent,
      isDefault: parent.commands.length === 0,
    }).option(...PROJECT);
}

const glossary = group(
  'glossary',
  "a project's terms, and what jobs have suggested",
  async () => (await import('./commands/glossary.js')).actions,
);
const inPair = (each: Command) => each.option('--from <language>', 'the source language').option(...TO);
inPair(glossary('list', '', 'list terms')).option('--status <status>', 'pending, approved or rejected');
inPair(glossary('approve', '[terms...]', 'let terms bind later jobs'))
  .option('--all', 'all that are pending')
  .option('--as <rendering>', 'with this rendering');
inPair(glossary('reject', '[terms...]', 'keep terms out of later jobs')).option(
  '--all',
  'all that are pending',
);
inPair(glossary('import', '<file>', 'add approved terms from CSV, TSV, XLSX, YAML or TBX'));
inPair(glossary('export', '<file>', 'write the approved terms as .csv, .tsv, .yaml or .tbx')).option(
  ...FORCE,
);
glossary('report', '[job]', 'show how well a job followed its glossary (default: the latest)');

const profile = group(
  'profile',
  'what is particular to a book or series',
  async () => (await import('./commands/profile.js')).actions,
);
profile('list', '', 'list profiles');
withEngine(profile('prepare', '<file>', 'read a work and write a profile for it'))
  .option('--goal <goal>', 'translate, modernise, explain or polish')
  .option('--to <languages>', 'for the goal translate')
  .option(...FROM)
  .option('--name <name>', "default: the file's name")
  .option('--out <folder>', 'where its folder goes, instead of the data folder')
  .option(...FORCE);
profile('report', '<name>', "show a profile's rules and terms");
profile('approve', '<name> [terms...]', "approve a profile's terms").option('--all', 'all that are pending');
profile('reject', '<name> [terms...]', "reject a profile's terms").option('--all', 'all that are pending');
profile('import', '<folder>', 'keep a profile in the project, for the web app and the API').option(
  '--name <name>',
  "default: the folder's name",
);
profile('export', '<name> <folder>', 'write a profile as a folder').option(...FORCE);

const memory = group(
  'memory',
  "a project's approved translations and corrections",
  async () => (await import('./commands/memory.js')).actions,
);
inPair(memory('list', '[text]', 'list entries, newest first')).option(
  '--limit <n>',
  'how many (default: 50)',
);
inPair(memory('forget', '[text]', 'remove the entries that hold a text'))
  .option('--job <id>', "a job's entries")
  .option('--all', 'every entry');
memory('import', '<file>', 'add a TMX file').option(...TO);
inPair(memory('export', '<file>', 'write a TMX file')).option(...FORCE);
memory('proposals', '', 'list the changes that recurring corrections suggest');
memory('accept', '<proposal>', 'let a proposal take effect');
memory('reject', '<proposal>', 'turn a proposal down');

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
