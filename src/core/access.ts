// Who may do what, and to which services.

import { z } from 'zod';
import { unique } from './collections.ts';
import type { Labelling } from './diff/report.ts';
import { matchesAny } from './value/glob.ts';

/** Each role may do what the ones before it may. */
export const ROLES = ['pipeline', 'viewer', 'operator', 'admin'] as const;
export const Role = z.enum(ROLES);
export type Role = z.infer<typeof Role>;

/** With `labels`, which are globs, it holds for those labels alone. */
export const Grant = z.object({ role: Role, labels: z.array(z.string()).optional() });
export type Grant = z.infer<typeof Grant>;

export const Identity = z.object({
  name: z.string(),
  /** The highest that it has anywhere. */
  role: Role,
  /** Left out, it has its role everywhere. */
  grants: z.array(Grant).optional(),
  /** Who it is, as the identity provider knows them. Only a session has one: a token could be in anyone's hands. */
  person: z.string().optional(),
  /** The stored credential that it showed. */
  credential: z.object({ id: z.string(), kind: z.enum(['session', 'emergency', 'token']) }).optional(),
  /** Globs of the state names that a pipeline may push. */
  states: z.array(z.string()).optional(),
});
export type Identity = z.infer<typeof Identity>;

/** A session or an API token. Its secret is kept only as a hash, and is no part of this. */
export const Credential = z.object({
  id: z.string(),
  kind: Identity.shape.credential.unwrap().shape.kind,
  name: z.string(),
  person: z.string().optional(),
  /** A session has its groups, so that its roles follow the configuration. The others have a grant of their own. */
  groups: z.array(z.string()).optional(),
  grant: Grant.optional(),
  issuedBy: z.string().optional(),
  issuedAt: z.number(),
  expiresAt: z.number(),
  /** It came back from a backup, and may have been revoked since that was taken. It opens nothing until it is resumed. */
  suspendedAt: z.number().optional(),
});
export type Credential = z.infer<typeof Credential>;

export function hasRole({ role }: Pick<Grant, 'role'>, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** A role that is limited by label must be granted under every label of the service. */
export function hasRoleOn({ role, grants = [{ role }] }: Identity, needed: Role, service: Labelling): boolean {
  const { labels = [], needsUnlimitedRole } = service;
  const enough = grants.filter((grant) => hasRole(grant, needed));
  if (enough.some((grant) => !grant.labels)) return true;
  const globs = enough.flatMap((grant) => grant.labels ?? []);
  return !needsUnlimitedRole && labels.length > 0 && labels.every((label) => matchesAny(globs, label));
}

export function hasRoleEverywhere(identity: Identity, needed: Role): boolean {
  return hasRoleOn(identity, needed, {});
}

/** Why it may not act as an operator on a service, or with none given, on what concerns them all. */
export function whyForbidden(identity: Identity, service?: Labelling): string | undefined {
  if (hasRoleOn(identity, 'operator', service ?? {})) return undefined;
  if (!hasRole(identity, 'operator')) return 'This needs the role operator, and you may only view.';
  const labels = unique(identity.grants?.flatMap((grant) => (hasRole(grant, 'operator') && grant.labels) || []) ?? []);
  return `This needs the role operator on ${service ? 'this' : 'every'} service, and yours covers only ${labels.join(', ')}.`;
}

/** Either would let a leaked secret outlive its own expiry. */
export function whyCannotIssue({ credential }: Identity): string | undefined {
  if (!credential || credential.kind === 'session') return undefined;
  return 'Neither a token nor an emergency session can issue a token. Sign in as yourself.';
}

/** Undefined when it has no grant at all. */
export function identityOf({ id, kind, name, person }: Credential, grants: readonly Grant[]): Identity | undefined {
  const role = ROLES.findLast((one) => grants.some((grant) => grant.role === one));
  return role && { name, role, grants: [...grants], person, credential: { id, kind } };
}

export function describeGrant({ role, labels }: Grant): string {
  return labels ? `${role} on ${labels.join(', ')}` : role;
}
