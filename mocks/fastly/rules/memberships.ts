import { duplicate, found } from '../errors.ts';
import { datedNow, type Membership, type Version } from '../model.ts';
import { recordEvent } from './events.ts';
import { assertUnlocked, type Scope } from './scope.ts';

export function membersOf(version: Version, director: string): string[] {
  return version.memberships.filter((membership) => membership.director === director).map(({ backend }) => backend);
}

export function getMembership(version: Version, director: string, backend: string): Membership {
  const membership = version.memberships.find((m) => m.director === director && m.backend === backend);
  return found(membership, 'director_backend', `${director}/${backend}`);
}

/** Fastly accepts names that do not exist; validation reports them. */
export function addMember(scope: Scope, director: string, backend: string): Membership {
  const { ctx, service, version } = scope;
  assertUnlocked(scope);
  if (membersOf(version, director).includes(backend)) throw duplicate('director_backend', `${director}/${backend}`);
  const membership = { ...datedNow(ctx), director, backend };
  version.memberships = [...version.memberships, membership];
  const description = `Backend '${backend}' was added to Director '${director}' on Version '${version.number}'`;
  recordEvent(ctx, service, 'director_backend.create', description);
  return membership;
}

export function removeMember(scope: Scope, director: string, backend: string): void {
  const { ctx, service, version } = scope;
  assertUnlocked(scope);
  const membership = getMembership(version, director, backend);
  version.memberships = version.memberships.filter((other) => other !== membership);
  const description = `Backend '${backend}' was removed from Director '${director}' on Version '${version.number}'`;
  recordEvent(ctx, service, 'director_backend.delete', description);
}
