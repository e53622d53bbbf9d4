import { command, FORCE, OUT } from './declare.js';

command(
  'serve',
  'run the API and the workers until stopped',
  async () => (await import('../commands/serve.js')).serve,
)
  .option('--port <port>', 'default: 8737')
  .option('--host <address>', 'default: 127.0.0.1; a wider one needs a key')
  .option('--services <names>', 'only these, in distributed mode');
const operations = () => import('../commands/operations.js');
const direct = () => import('../commands/storage.js');

command(
  'release <job>',
  'preview a staged release, mend it, abort it or approve it',
  async () => (await import('../commands/release.js')).release,
)
  .option(
    '--approve <edition>',
    'make it public: the hash that the preview shows, or its first 12 characters',
  )
  .option('--abort', 'delete what was staged')
  .option('--title <text>', 'mend the title')
  .option('--author <text>', 'mend the author')
  .option('--description <text>', 'mend the description')
  .option('--attribution <text>', 'mend the attribution')
  .option('--thumbnail <file>', 'another picture')
  .option('--redo-research', 'write the dossier and the post again')
  .option(...OUT)
  .option(...FORCE);
command(
  'sign-in <service>',
  'sign in to youtube, or renew that',
  async () => (await import('../commands/release.js')).signIn,
);

command('spending', 'show what has been spent', async () => (await operations()).spending)
  .option('--by <group>', 'job (default), stage, model, project or month')
  .option('--project <name>', 'only this project')
  .option('--job <id>', 'only this job')
  .option('--month <month>', 'only this month, such as 2027-01');
command('history <job>', 'list what a job has done, and when', async () => (await operations()).history);
command('steps', 'list the steps that have failed', async () => (await operations()).steps).option(
  '--retry',
  'try them all again',
);
command('delete <job>', 'delete a job with all that it stored', async () => (await operations()).remove);
command(
  'prune',
  'delete the intermediates of published jobs',
  async () => (await operations()).prune,
).requiredOption('--days <n>', 'of jobs older than this');
command(
  'backup <folder>',
  'copy the database and every object into a new folder',
  async () => (await direct()).backup,
);
command(
  'restore <folder>',
  'restore a backup into an empty installation, of either mode',
  async () => (await direct()).restore,
);
command('migrate', 'bring the database up to date', async () => (await direct()).migrate);
command(
  'doctor',
  'check folders, servers, programs and keys',
  async () => (await import('../commands/doctor.js')).doctor,
);
command(
  'completion <shell>',
  'print the completion script for bash, zsh or fish',
  async () => (await import('../commands/completion.js')).completion,
);
