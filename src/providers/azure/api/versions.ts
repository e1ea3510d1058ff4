import type { Kind } from '../ids.ts';

/** The newest stable ones. A PUT replaces the whole object, so under an older one it may erase what that lacks. */
export function apiVersionOf(kind: Kind): string {
  return kind === 'firewall-policy' ? '2025-11-01' : '2025-12-01';
}

/** Whether objects of this version may have properties that Driftline's does not show. */
export function isBeyondOurs(version: string, kind: Kind): boolean {
  return version > apiVersionOf(kind) || /preview/i.test(version);
}
