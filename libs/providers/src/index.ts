// Adapters are not exported here: each loads with its SDK when it is first needed.
export type { ChatReply, ChatRequest } from './chat/chat.js';
export * from './chat/dialects.js';
export * from './chat/endpoint.js';
export * from './chat/prices.js';
export { worstSearchCost } from './chat/search.js';
export * from './origins.js';
export * from './provider-error.js';
export * from './engines.js';
