import type { Context } from 'hono';

/** Each role may do what the ones before it may. */
const ROLES = ['viewer', 'operator'] as const;
export type Role = (typeof ROLES)[number];

export interface Identity {
  name: string;
  role: Role;
}

/** Who sent a request, if they are signed in. */
export type Identify = (context: Context) => Identity | undefined;

export function hasRole({ role }: Identity, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}
