import { hard, suspect } from '#contracts';
import { eachUnit } from './gate.js';

const LEAKS = [
  { what: 'a code fence', pattern: /```/, report: hard },
  {
    what: "the model's reasoning or control tokens",
    pattern: /<\/?(?:think|thinking|reasoning)>|<\|\w+\|>|\[\/?INST\]|<(?:start|end)_of_turn>/,
    report: hard,
  },
  { what: 'a piece of JSON', pattern: /[{,]\s*"\w+"\s*:\s*["[\d]/, report: suspect },
  { what: 'Markdown emphasis', pattern: /\*\*\p{L}[^*\n]{0,200}\*\*/u, report: suspect },
  { what: 'a damaged character', pattern: /\ufffd/, report: suspect },
];

export const leakedMarkup = eachUnit(({ source, target }) => {
  const leak = LEAKS.find(({ pattern }) => pattern.test(target.plain) && !pattern.test(source.plain));
  return leak?.report(
    'hygiene',
    'leaked-markup',
    `The translation holds ${leak.what}, which the source does not.`,
  );
});
