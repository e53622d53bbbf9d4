export type * from './port.js';
export { findTarget, inReleaseOrder, releaseTargets } from './registry.js';
export { signIn, type SignIn } from './youtube/sign-in.js';
