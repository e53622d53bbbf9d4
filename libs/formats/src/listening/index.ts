export { companionEpub } from './companion.js';
export { ownCover } from './cover.js';
export { type ListeningOptions, listeningText } from './listening.js';
export {
  type ListeningReport,
  printScript,
  type Script,
  type ScriptLine,
  type ScriptSection,
  type UnitFate,
} from './script.js';
