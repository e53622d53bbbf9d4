export { CHECKS, type ProfessionalChecks, professionalChecks, type TimedCue } from './checks.js';
export { cutCues, type SpokenCue } from './cut.js';
export { type Fit, fitTimes, type TranslatedCue } from './fit.js';
export { flattenCue } from './flatten.js';
export { layOutCue } from './layout.js';
export { charactersOf, type Norms, normsOf } from './norms.js';
