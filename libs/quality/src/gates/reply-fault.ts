import { hard, type ReplyFault } from '#contracts';
import { eachUnit } from './gate.js';

const MESSAGES: Record<ReplyFault, string> = {
  missing: 'The reply has no line for this unit.',
  'cut-off': 'The reply was cut off before this unit was complete.',
  refused: 'The engine refused to translate this unit.',
  garbled: 'The reply could not be read as numbered lines.',
};

export const replyFault = eachUnit(({ pair: { fault } }) => fault && hard('hygiene', fault, MESSAGES[fault]));
