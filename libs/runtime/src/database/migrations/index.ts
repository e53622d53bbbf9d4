import { Access } from './access.js';
import { Editorial } from './editorial.js';
import { Spine } from './spine.js';

export const migrations = [Spine, Editorial, Access];
