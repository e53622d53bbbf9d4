import { editorialRoles } from './editorial-roles.js';
import { translatorRoles } from './translator-roles.js';

/** Each prompt is known by how its instructions begin. */
const ROLES = Object.entries({ ...translatorRoles, ...editorialRoles });

export function answer(prompt, world) {
  const [name, role] = ROLES.find(([opening]) => prompt.system.startsWith(`You are ${opening}`)) ?? [];
  if (!role) return 'I am not sure what you would like me to do with this text.';
  world.stats.roles[name] = (world.stats.roles[name] ?? 0) + 1;
  const [from, to = from] = prompt.system.split('\n')[0].match(/(?<=\()[a-z]{2,3}(-\w+)*(?=\))/g) ?? [];
  return role({ ...prompt, from, to }, world);
}
