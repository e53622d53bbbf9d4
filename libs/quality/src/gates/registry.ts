import { alignment } from './alignment.js';
import { chatter } from './chatter.js';
import { empty } from './empty.js';
import type { Gate } from './gate.js';
import { glossary } from './glossary.js';
import { leakedMarkup } from './leaked-markup.js';
import { length } from './length.js';
import { links } from './links.js';
import { measures } from './measures.js';
import { names } from './names.js';
import { numbers } from './numbers.js';
import { placeholders } from './placeholders.js';
import { refusal } from './refusal.js';
import { repetition } from './repetition.js';
import { replyFault } from './reply-fault.js';
import { sourceLeft } from './source-left.js';
import { typography } from './typography.js';
import { unrelated } from './unrelated.js';
import { untranslated } from './untranslated.js';
import { wrongLanguage } from './wrong-language.js';
import { wrongScript } from './wrong-script.js';

/** The first of these to find something is all that is said of a unit, since it has no translation to judge. */
export const PRESENCE_GATES: readonly Gate[] = [replyFault, empty];

export const TEXT_GATES: readonly Gate[] = [
  refusal,
  chatter,
  leakedMarkup,
  repetition,
  untranslated,
  sourceLeft,
  wrongScript,
  wrongLanguage,
  placeholders,
  numbers,
  measures,
  links,
  names,
  glossary,
  alignment,
  length,
  unrelated,
  typography,
];
