import { ApiError } from '#client';
import type { ReviewPage, ReviewUnit } from '#contracts';
import { input, select } from '@inquirer/prompts';
import type { Context } from './context.js';
import { describeUnit, describeWhole, distinct, findingLines, inReview, oneLine } from './review-units.js';
import { say } from './terminal.js';

const onStderr = { output: process.stderr };

const ENOUGH = Symbol('skip the rest');

/** Undefined leaves the unit as it is. */
async function askForText({
  edit,
  text,
  source,
  ...unit
}: ReviewUnit): Promise<string | typeof ENOUGH | undefined> {
  const candidates = distinct(unit.candidates);
  const choices = [
    ...candidates.flatMap((each, i) => (each.text.trim() ? { name: `Take ${i + 1}`, value: String(i) } : [])),
    { name: 'Write it', value: 'write' },
    { name: edit ? 'Keep the edit' : 'Skip', value: 'skip' },
    { name: 'Skip the rest', value: 'enough' },
  ];
  const choice = await select(
    { message: 'Which text?', choices, default: edit ? 'skip' : undefined },
    onStderr,
  );
  if (choice === 'enough') return ENOUGH;
  if (choice !== 'write') return candidates[Number(choice)]?.text;
  const start = oneLine(text || source).replace(/\p{Cc}/gu, ' ');
  const typed = await input(
    { message: 'Text (\\n breaks a line):', default: start, prefill: 'editable', required: true },
    onStderr,
  );
  return typed.replaceAll('\\n', '\n');
}

async function settle(
  context: Context,
  page: ReviewPage,
  unit: ReviewUnit,
): Promise<typeof ENOUGH | undefined> {
  for (;;) {
    say(describeUnit(unit));
    const text = await askForText(unit);
    if (typeof text !== 'string') return text;
    const edit = { text, revision: unit.edit?.revision ?? 0, heard: unit.edit?.heard };
    try {
      unit.edit = await inReview(context, page, (review) => review.save(unit.index, edit));
      for (const line of findingLines(unit.edit.findings)) say(line);
      if (unit.edit.publishable) return undefined;
    } catch (error) {
      if (!(error instanceof ApiError && error.edit)) throw error;
      say(error.message);
      unit.edit = error.edit;
    }
    unit.text = unit.edit.text;
  }
}

async function walk(context: Context, pages: ReviewPage[]) {
  for (const page of pages) {
    say(describeWhole(page));
    for (const [i, unit] of page.units.entries()) {
      say(`\n${i + 1} of ${page.units.length}`);
      if ((await settle(context, page, unit)) === ENOUGH) break;
    }
  }
  const choices = [
    { name: 'Publish', value: 'publish' },
    { name: 'Leave it for later', value: 'later' },
    { name: 'Reject the job', value: 'reject' },
  ] as const;
  return select({ message: 'And now?', choices }, onStderr);
}

/** Goes through the units, saving each answer at once, and returns what the reviewer decides. */
export function reviewInTerminal(context: Context, pages: ReviewPage[]) {
  return walk(context, pages).catch((error: Error) =>
    error.name === 'ExitPromptError' ? ('later' as const) : Promise.reject(error),
  );
}
