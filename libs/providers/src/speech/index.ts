export { openSpeechEngine, type SpeechClient } from './client.js';
export { LostJob, type SpeechRequest, type Submission } from './port.js';
export { speechEngines, type SpeechEngine } from './registry.js';
export { chooseSpeechEngines, findSpeechEngine, isSetUp } from './settings.js';
export { joinPieces } from './words.js';
