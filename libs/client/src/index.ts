export * from './client.js';
export * from './transport.js';
export type { NamedFile } from './form.js';
export * from './project-client.js';
export * from './review-client.js';
