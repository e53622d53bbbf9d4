import { BadInput, blocks, collapseSpaces, counted, parseLanguage } from '#contracts';
import { checkRow } from '#quality';
import * as z from 'zod';
import type { Action, Context } from '../context.js';
import { EXIT } from '../exit.js';
import { sourceAt } from '../files.js';
import { mapRows, rowId } from '../rows.js';

const row = z.object({
  id: rowId,
  from: z.string(),
  to: z.string(),
  source: z.string(),
  target: z
    .string()
    .nullable()
    .transform((text) => text ?? ''),
});

async function checkFiles(context: Context, sourcePath: string, targetPath: string): Promise<number> {
  const { checkTranslation, gatePolicyOf } = await import('#planning');
  const given = (flag: string) =>
    context.flags[flag] ? parseLanguage(context.flags[flag].toString()) : undefined;
  const policy = gatePolicyOf(context.option('project'), context.settings);
  const result = await checkTranslation(await sourceAt(sourcePath), await sourceAt(targetPath), {
    from: given('from'),
    to: given('to'),
    policy,
  });
  const oneLine = (text: string) => collapseSpaces(text).slice(0, 100);
  context.result(result, () =>
    [
      ...result.findings.flatMap(({ place, source, target, findings }) =>
        findings.some(blocks)
          ? [
              `${place}: ${findings.map(({ severity, message }) => `[${severity}] ${message}`).join(' ')}`,
              `  ${oneLine(source)}`,
              `  ${oneLine(target)}`,
            ]
          : [],
      ),
      `${counted(result.pairs, 'pair')}, ${result.from} to ${result.to}: ${result.hard} with a hard finding, ${result.suspect} suspect, ${result.warnings} with only a warning.`,
      result.evidence,
    ].join('\n'),
  );
  return result.hard + result.suspect > 0 ? EXIT.needsPerson : EXIT.done;
}

export const check: Action = async (context) => {
  const [source, target] = context.args;
  if (context.flags.rows) return mapRows(context.flags.rows.toString(), row, checkRow);
  if (!source || !target) throw new BadInput('Give a source and its translation, or --rows FILE.');
  return checkFiles(context, source, target);
};
