import { BadInput, splitName } from '#contracts';
import { convert, formatByExtension } from '#formats';
import { outputFormat } from '#planning';
import { dirname, resolve } from 'node:path';
import type { Action } from '../context.js';
import { saveNew, sourceAt } from '../files.js';

export const convertFile: Action = async (context) => {
  const file = context.args[0]!;
  const wanted = context.option('format');
  if (!wanted) throw new BadInput('Name the format to write, as in --format vtt.');
  const format = formatByExtension(outputFormat(wanted))!;
  const source = await sourceAt(file, context.option('encoding'));
  const path = resolve(
    context.option('out') ?? dirname(file),
    `${splitName(source.name).stem}.${format.extensions[0]}`,
  );
  if (path.toLowerCase() === resolve(file).toLowerCase())
    throw new BadInput(`That would replace ${file} itself; choose another folder with --out.`);
  await saveNew(path, (await convert(source, format)).bytes, context.isOn('force'));
  context.result({ outputs: [path] }, () => path);
};
