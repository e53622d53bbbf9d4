export * from './batches.js';
export * from './check-translation.js';
export * from './estimate.js';
export * from './examine.js';
export * from './gate-policy.js';
export * from './job-settings.js';
export * from './outline.js';
export * from './validate-edition.js';
