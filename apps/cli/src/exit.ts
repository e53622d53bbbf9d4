export const EXIT = { done: 0, failed: 1, badInput: 2, needsPerson: 3, paused: 4, interrupted: 130 } as const;
