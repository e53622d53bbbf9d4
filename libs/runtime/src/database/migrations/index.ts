import { Spine } from './spine.js';

export const migrations = [Spine];
