import { collapseSpaces, counted, languageName } from '#contracts';
import type { Action } from '../context.js';
import { uploadOf } from '../files.js';
import { stoppedShort, waitFor } from '../see-through.js';
import { table } from '../terminal.js';

export const replay: Action = async (context) => {
  const started = await context.session(true).call((client) => client.act(context.args[0]!, 'replay'));
  const job = (await waitFor(context, [started]))[0]!;
  if (job.status !== 'published' && job.status !== 'needs_review') return stoppedShort(context, job);
  const result = await context.session().call((client) => client.differences(job.id));
  const side = (outcome: (typeof result.editions)[number]['differences'][number]['before']) =>
    outcome
      ? `${[outcome.verdict, ...outcome.findings].join(', ')}: ${collapseSpaces(outcome.text)}`
      : 'no such unit';
  const lines = result.editions.flatMap(({ language, sameBytes, differences }) => [
    ...differences.flatMap(({ place, before, after }) => [
      place,
      `  then ${side(before)}`,
      `  now  ${side(after)}`,
    ]),
    `${languageName(language)}: ${sameBytes ? 'the same bytes' : 'another file'}, with ${counted(differences.length, 'unit')} decided differently and no call.`,
  ]);
  context.result(result, () => lines.join('\n'));
};

export const evaluate: Action = async (context) => {
  const reference = await uploadOf(context.flags.reference!.toString());
  const result = await context
    .session()
    .call((client) => client.evaluate(context.args[0]!, reference, context.flags.to?.toString()));
  const rows = result.scores.map(({ job, system, preset, chrF, glossary }) => [
    job,
    system,
    preset,
    chrF.toFixed(2),
    glossary === null ? '-' : `${(glossary * 100).toFixed(1)}%`,
  ]);
  context.result(
    result,
    () =>
      `${table([['JOB', 'ENGINE', 'PRESET', 'CHRF', 'GLOSSARY'], ...rows])}\nThe reference was paired by ${result.pairedBy}.`,
  );
};
