import type { Context } from 'hono';
import { matchesAny } from '../core/glob.ts';

/** Each role may do what the ones before it may. */
const ROLES = ['pipeline', 'viewer', 'operator'] as const;
export type Role = (typeof ROLES)[number];

export interface Identity {
  name: string;
  role: Role;
  /** Globs of the state names that it may push. An operator may use any. */
  states?: readonly string[];
}

/** Who sent a request, if they are signed in. */
export type Identify = (context: Context) => Identity | undefined;

export function hasRole({ role }: Identity, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export function mayPush(identity: Identity, stateName: string): boolean {
  return hasRole(identity, 'operator') || matchesAny(identity.states ?? [], stateName);
}
