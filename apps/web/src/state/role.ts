import { roleAllows, type KeyRole } from '#contracts/roles';
import { createContext, use } from 'react';

export const HeldRole = createContext<KeyRole>('submit');

/** Whether the signed-in key may do what needs this role. The gateway decides; this only spares a refusal. */
export const useRole = (needed: KeyRole) => roleAllows(use(HeldRole), needed);
