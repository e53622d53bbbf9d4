export { checkPost, postRequirements, type PostRequirements } from './check.js';
export { citationsIn, type Citation, type Dossier } from './citations.js';
export { composePost, type PostParts, type Work } from './compose.js';
