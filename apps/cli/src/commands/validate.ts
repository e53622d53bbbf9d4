import { counted, languageName } from '#contracts';
import type { Action } from '../context.js';
import { EXIT } from '../exit.js';

export const validate: Action = async (context) => {
  const result = await context.session().call((client) => client.validate(context.args[0]!));
  const lines = result.editions.flatMap(({ language, valid, published, units, absent, findings }) => [
    ...findings.map(
      ({ place, verdict, findings }) =>
        `${place} (${verdict}): ${findings.map(({ message }) => message).join(' ')}`,
    ),
    ...absent.map((unit) => `${unit}: The stored file does not hold this unit's approved text.`),
    `${languageName(language)}: ${valid ? 'valid' : published ? 'not valid' : 'withheld'}; ${counted(units, 'unit')} checked, ${findings.length} with a finding.`,
  ]);
  context.result(result, () => lines.join('\n'));
  return result.valid ? EXIT.done : EXIT.needsPerson;
};
