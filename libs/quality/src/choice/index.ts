export { chooseCandidates } from './choose.js';
export { chrF } from './chrf.js';
export { pickRow } from './pick-row.js';
export { type Weights } from './weights.js';
export { isDefinite, penaltyOf } from './penalty.js';
