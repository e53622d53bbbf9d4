import { mergeRow } from '#quality/transcript/index';
import * as z from 'zod';
import type { Action } from '../context.js';
import { mapRows, readWeights, rowId } from '../rows.js';

const figure = z
  .number()
  .nullish()
  .transform((value) => value ?? undefined);
const word = z.object({
  text: z.string(),
  start: figure,
  end: figure,
  confidence: figure,
  speaker: z.coerce.string().optional(),
});
const row = z.object({
  id: rowId,
  language: z.string().optional(),
  engines: z.record(z.string(), z.array(word)),
});

export const merge: Action = async (context) => {
  const { flags } = context;
  const weights = await readWeights(context.option('weights'));
  await mapRows(flags.rows!.toString(), row, (each) => mergeRow(each, weights));
};
