export { loadChecker, type Checker, type CheckerOptions, type Pair } from './checker.js';
export { detectLanguage } from './languages/detect.js';
export { mendTypography } from './typography/mend.js';
