import { parseLanguage } from '#contracts';
import { loadChecker } from '#quality';
import { penaltyOf, pickRow } from '#quality/choice/index';
import * as z from 'zod';
import type { Action } from '../context.js';
import { mapRows, readWeights, rowId } from '../rows.js';

const row = z.object({
  id: rowId,
  from: z.string(),
  to: z.string(),
  source: z.string(),
  candidates: z.array(z.object({ system: z.string(), text: z.string() })),
});

export const pick: Action = async (context) => {
  const { flags } = context;
  const weights = await readWeights(context.option('weights'));
  await mapRows(flags.rows!.toString(), row, async ({ id, from, to, source, candidates }) => {
    const checker = await loadChecker({ from: parseLanguage(from), to: parseLanguage(to) });
    const judged = candidates.map((candidate) => ({
      ...candidate,
      penalty: penaltyOf(checker.check([{ source, target: candidate.text }])[0]!),
    }));
    return pickRow({ id, candidates: judged }, weights);
  });
};
