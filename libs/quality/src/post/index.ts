export { checkPost, postRequirements, type PostRequirements } from './check.js';
export { citationsIn } from './citations.js';
export { composePost } from './compose.js';
