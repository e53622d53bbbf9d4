/** Each role may do all that the ones before it may. */
export const KEY_ROLES = ['submit', 'review', 'release', 'admin'] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

export function roleAllows(held: KeyRole, needed: KeyRole): boolean {
  return KEY_ROLES.indexOf(held) >= KEY_ROLES.indexOf(needed);
}
