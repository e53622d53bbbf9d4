import { hard, suspect } from '#contracts';
import { countHanForms } from '../languages/han.js';
import { countScripts } from '../languages/scripts.js';
import { isCapitalised } from '../text/words.js';
import { eachUnit } from './gate.js';

const sum = (counts: Map<string, number>, wanted: (script: string) => boolean) =>
  [...counts].reduce((total, [script, letters]) => total + (wanted(script) ? letters : 0), 0);

/** Chinese, Japanese and Korean share the Han script, so it proves none of them. Gives the letters for and against. */
function hanEvidence(
  text: string,
  counts: Map<string, number>,
  writing: string,
): [number, number] | undefined {
  const han = counts.get('Hani') ?? 0;
  const kana = sum(counts, (script) => script === 'Hira' || script === 'Kana');
  if (writing === 'Kore') return counts.has('Hang') ? undefined : [0, han + kana];
  if (writing === 'Jpan') return kana > 0 ? undefined : [0, /[们这说为吗么个，]/.test(text) ? han : han / 2];
  if (writing !== 'Hans' && writing !== 'Hant') return undefined;
  if (kana >= 3 && kana > han / 4) return [0, 2 * kana];
  const forms = countHanForms(text);
  return [4 * forms[writing], 4 * forms[writing === 'Hans' ? 'Hant' : 'Hans']];
}

export const wrongScript = eachUnit(({ source, target }, { to, from }) => {
  if (to.scripts.length === 0) return undefined;
  const message = () => `The text is not written in the script of ${to.name}.`;
  const all = countScripts(target.words);
  const [right = 0, wrong = 0] = hanEvidence(target.prose, all, to.writing ?? '') ?? [];
  const unchanged = source.prose === target.prose && from.writing === to.writing;
  if (wrong >= 7 && wrong > 2 * right && !unchanged)
    return (wrong >= 20 && right === 0 ? hard : suspect)('language', 'wrong-script', message());

  const own = sum(all, (script) => to.scripts.includes(script));
  if (own === sum(all, () => true)) return undefined;
  // Names, and words that the source has too, may keep their own script.
  const kept = new Set(source.words);
  const fresh = countScripts(
    target.words.filter((word) => !kept.has(word) && !(isCapitalised(word) && word < 'ɐ')),
  );
  const foreign = sum(fresh, (script) => !to.scripts.includes(script));
  if (foreign < 4 || foreign <= own) return undefined;
  return (foreign >= 20 && foreign > 4 * own ? hard : suspect)('language', 'wrong-script', message());
});
