import type { Command } from 'commander';
import { group, withEngine, FROM, FORCE, TO } from './declare.js';

const glossary = group(
  'glossary',
  "a project's terms, and what jobs have suggested",
  async () => (await import('../commands/glossary.js')).actions,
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
  async () => (await import('../commands/profile.js')).actions,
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
  async () => (await import('../commands/memory.js')).actions,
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
