import { REPLY_FORM, workOf, type Subject } from './audit.js';

const FOCUS = {
  seams:
    'The lines come in pairs that follow each other, and each pair is where one translator handed over to the next. Find a line that does not carry on from the one before it: a sentence that no longer joins up, or a pronoun, gender or form of address that changes across the join.',
  character:
    'The lines are all about one character, from all over the work. Find those that depart from the rest: the name rendered another way, the other gender, or another form of address where the story gives no reason for it.',
};
export type Focus = keyof typeof FOCUS;

export const CONTINUITY_PROMPT = 'continuity@1';

export function continuitySystem(subject: Subject, focus: Focus): string {
  return `You are the continuity reader of ${workOf(subject)}. Several translators made it side by side, and each line has been checked on its own.
Each numbered line is the source, and the line after it, from =, is the new text. ${FOCUS[focus]}
The kinds of fault are: fact, gender, address, mistranslation.
${REPLY_FORM}`;
}
