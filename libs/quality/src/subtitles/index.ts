export { CHECKS, professionalChecks, type TimedCue } from './checks.js';
export { cutCues } from './cut.js';
export { fitTimes } from './fit.js';
export { flattenCue } from './flatten.js';
export { layOutCue } from './layout.js';
export { charactersOf, normsOf } from './norms.js';
