import { command, FORCE, OUT, program, TO } from './declare.js';

const review = () => import('../commands/review.js');

command('review <job>', "settle a job's flagged units, or list them", async () => (await review()).review)
  .option(...TO)
  .option('--all', 'every unit, not only the flagged')
  .option('--search <text>', 'the units that hold a text')
  .option(...OUT)
  .option(...FORCE);
command(
  'approve <job>',
  'publish a job as reviewed, and write its files',
  async () => (await review()).approve,
)
  .option('--edits <file>', "a JSON list of {id, text}, saved first; heard corrects a recording's transcript")
  .option('--accept', 'take the recommendation for each flagged unit that has no edit')
  .option(...TO)
  .option(...OUT)
  .option(...FORCE);
command('reject <job>', 'end a withheld job, unpublished', async () => (await review()).reject).option(
  '--reason <text>',
  'for the log',
);

const keys = () => import('../commands/keys.js');
const parent = program.command('keys').description("the keys to this Dragoman's API and web app");

command('list', 'list keys', async () => (await keys()).list, { parent, isDefault: true });
command('create [name]', 'make a key, and print it once', async () => (await keys()).create, { parent })
  .option('--role <role>', 'submit (default), review, release or admin; each includes the ones before it')
  .option('--tenant <name>', "whose jobs it sees (default: the command line's own)");
command('revoke <id>', 'end a key and its sessions', async () => (await keys()).revoke, { parent });
