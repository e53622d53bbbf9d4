export { captionsOf } from './captions.js';
export { checkNarration, checkPiece, type HeardPiece, readingTime } from './gate.js';
