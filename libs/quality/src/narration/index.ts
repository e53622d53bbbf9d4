export { captionsOf } from './captions.js';
export { checkNarration, checkPiece } from './gate.js';
