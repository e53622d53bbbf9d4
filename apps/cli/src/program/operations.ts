import { command } from './declare.js';

command(
  'serve',
  'run the API and the workers until stopped',
  async () => (await import('../commands/serve.js')).serve,
)
  .option('--port <port>', 'default: 8737')
  .option('--services <names>', 'only these, in distributed mode');
command(
  'migrate',
  'bring the database up to date',
  async () => (await import('../commands/migrate.js')).migrate,
);
command(
  'doctor',
  'check folders, servers, programs and keys',
  async () => (await import('../commands/doctor.js')).doctor,
);
