export { flattenCue } from './flatten.js';
export { layOutCue } from './layout.js';
export { type Norms, normsOf } from './norms.js';
