import type { Choices } from './choices.js';

/** What each job of this tab was started with, by its id, so that changing one field does not mean filling in all. */
export const sentForms = new Map<string, { file: File; choices: Choices }>();
