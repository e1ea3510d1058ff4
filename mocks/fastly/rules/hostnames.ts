// Fastly picks the service by a request's host, so only one active service can hold a domain.
import { objectsOf, type Scope } from './scope.ts';

const keysOf = ({ version }: Pick<Scope, 'version'>): string[] =>
  objectsOf(version, 'domain').map(({ name }) => name.toLowerCase());

/** Why this service cannot have the domain, if it cannot. */
export function domainConflict({ ctx, service }: Scope, domain: string): string | undefined {
  const holder = ctx.data.services.get(ctx.data.lastHolders.get(domain.toLowerCase()) ?? '');
  const version = holder?.active && holder.id !== service.id && holder.versions[holder.active - 1];
  if (!version || !keysOf({ version }).includes(domain.toLowerCase())) return undefined;
  return `Domain '${domain}' is already taken by service '${holder.id}'`;
}

export function holdDomains(scope: Scope): void {
  for (const key of keysOf(scope)) scope.ctx.data.lastHolders.set(key, scope.service.id);
}
