export { loadChecker, type Checker, type CheckerOptions, type Pair } from './checker.js';
export { detectLanguage } from './languages/detect.js';
export { mendTypography } from './typography/mend.js';
export { termFinder, type Term } from './glossary/finder.js';
export { rendersTerm } from './glossary/rendering.js';
export { applyPolicy } from './policy.js';
export { checkRow, type Row } from './rows.js';
