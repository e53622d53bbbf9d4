import type { Goal } from '#contracts';

/** What each goal asks of a writer, and what its auditor looks for beside faults of meaning. */
export const GOAL_BRIEFS: Record<Exclude<Goal, 'translate'>, { task: string; audit: string }> = {
  modernise: {
    task: 'Bring old spelling, grammar and words up to date, so that a reader of today follows with ease. Keep every fact, image and turn of wit. A sentence that already reads well stays as it is.',
    audit: 'an archaic word or spelling left in; an anachronism brought in; the voice flattened',
  },
  explain: {
    task: 'Restate it plainly for a reader who is new to the subject, unfolding hard terms and steps in a few words. Add no claim that the source does not support. A sentence that is already plain stays as it is.',
    audit: 'a hard term left unexplained; an explanation that the source does not support',
  },
  polish: {
    task: "Mend grammar, punctuation and clumsy phrasing, keeping the author's meaning and voice. A sentence that is right stays as it is.",
    audit: "an error of grammar left in; the author's voice changed",
  },
};
