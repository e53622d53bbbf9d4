import { counted } from '#contracts';
import { basename, join } from 'node:path';
import type { Action } from '../context.js';
import { EXIT } from '../exit.js';
import { saveNew, uploadOf } from '../files.js';
import { destinationOf } from '../outputs.js';
import { seeThrough } from '../see-through.js';
import { say } from '../terminal.js';

export const exportJob: Action = async (context) => {
  const id = context.args[0]!;
  const query = { format: context.flags.format?.toString().toLowerCase(), to: context.flags.to?.toString() };
  const response = await context.session().call((client) => client.export(id, query));
  const name = decodeURIComponent(
    /filename\*=UTF-8''(.+)/.exec(response.headers.get('content-disposition')!)![1]!,
  );
  const path = await saveNew(
    join(await destinationOf(context, id), basename(name)),
    new Uint8Array(await response.arrayBuffer()),
    context.isOn('force'),
  );
  context.result({ outputs: [path] }, () => path);
};

export const importEdits: Action = async (context) => {
  const [id, file] = context.args as [string, string];
  const upload = await uploadOf(file);
  const result = await context
    .session(true)
    .call((client) => client.import(id, upload, context.flags.to?.toString()));
  for (const { unit, refused, findings } of result.findings) {
    say(
      `${unit}: ${refused ? 'not taken' : 'taken, with a doubt'}. ${findings.map(({ message }) => message).join(' ')}`,
    );
  }
  if (result.outdated.length > 0)
    say(
      `Kept, as they were edited after this file was exported: ${result.outdated.join(', ')}. To undo such an edit, export again.`,
    );
  const refused = result.findings.filter((each) => each.refused).length;
  say(`${counted(result.saved, 'edit')} saved, ${counted(result.unchanged, 'unit')} unchanged.`);
  if (refused > 0) {
    say(
      `Nothing was published, as ${counted(refused, 'edit')} did not pass the gates; mend the file and import it again.`,
    );
    context.result(result, () => '');
    return EXIT.needsPerson;
  }
  const job = await context.session().call((client) => client.publish(id, result.language));
  return seeThrough(context, [{ job, folder: await destinationOf(context, id) }]);
};
