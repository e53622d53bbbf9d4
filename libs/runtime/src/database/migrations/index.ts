import { Access } from './access.js';
import { Editorial } from './editorial.js';
import { Fleet } from './fleet.js';
import { Releases } from './releases.js';
import { Spine } from './spine.js';

export const migrations = [Spine, Editorial, Access, Releases, Fleet];
