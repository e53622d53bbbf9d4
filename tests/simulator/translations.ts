import { apertiumMode, translateWithApertium } from '#providers/apertium';
import { inventText } from './invented-text.js';

/** Lines that arrive while Apertium runs go together in its next run, since starting it is most of its time. */
function batchedApertium(mode) {
  let waiting = [];
  let running = Promise.resolve();
  return (text) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ text, resolve, reject }) > 1) return;
      running = running.then(async () => {
        const taken = waiting;
        waiting = [];
        await translateWithApertium(
          mode,
          taken.map((each) => each.text),
          new AbortController().signal,
        ).then(
          (results) => taken.forEach((each, i) => each.resolve(results[i])),
          (error) => taken.forEach((each) => each.reject(error)),
        );
      });
    });
}

/** Translates a line from the pairs, else through Apertium, else with invented text. Each answer is kept. */
export function translations({ lookUp, apertium = true }) {
  const engines = new Map();
  const answers = new Map();

  async function engineFor(from, to) {
    const mode = apertium && (await apertiumMode(from, to).catch(() => undefined));
    return mode ? batchedApertium(mode) : (text) => inventText(text, from, to);
  }

  const translate = ({ from, to, text, before, after }) => {
    const paired = lookUp?.(text, before, after);
    if (paired !== undefined) return paired;
    const pair = `${from} ${to}`;
    const key = `${pair} ${text}`;
    if (!engines.has(pair)) engines.set(pair, engineFor(from, to));
    if (!answers.has(key))
      answers.set(
        key,
        engines.get(pair).then((engine) => engine(text)),
      );
    return answers.get(key);
  };
  const keeps = async ({ from, to, name }) =>
    lookUp?.keeps(name) ?? (await translate({ from, to, text: `We saw ${name} there.` })).includes(name);
  return Object.assign(translate, { keeps });
}
