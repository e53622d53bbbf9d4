export { companionEpub } from './companion.js';
export { ownCover } from './cover.js';
export { listeningText } from './listening.js';
export { printScript, type Script } from './script.js';
