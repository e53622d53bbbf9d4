import { Editorial } from './editorial.js';
import { Spine } from './spine.js';

export const migrations = [Spine, Editorial];
