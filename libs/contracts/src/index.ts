export * from './document.js';
export * from './errors.js';
export * from './findings.js';
export * from './inline.js';
export * from './languages.js';
export * from './speech.js';
export * from './tokens.js';
