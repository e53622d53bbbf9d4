export * from './surface.js';
export { translate } from './translate.js';
