import { FastlyError, found } from '../errors.ts';
import { type AccountData, type Context, type Domain, datedNow } from '../model.ts';
import type { Input } from '../schema/fields.ts';

export function getDomain(data: AccountData, id: string): Domain {
  return found(data.domains.get(id), 'domain', id);
}

export function createDomain(ctx: Context, input: Input): Domain {
  const { fqdn } = input;
  if (typeof fqdn !== 'string' || fqdn === '') throw invalid('fqdn', 'fqdn is required');
  if ([...ctx.data.domains.values()].some((domain) => domain.fqdn === fqdn)) {
    throw invalid('fqdn', 'fqdn has already been taken');
  }
  const domain: Domain = { ...datedNow(ctx), id: ctx.nextId(), fqdn, serviceId: null, description: null };
  updateDomain(ctx, domain, input);
  ctx.data.domains.set(domain.id, domain);
  return domain;
}

export function updateDomain(ctx: Context, domain: Domain, { service_id, description }: Input): void {
  if (service_id && !ctx.data.services.has(String(service_id))) throw invalid('service_id', 'service does not exist');
  if (service_id !== undefined) domain.serviceId = service_id ? String(service_id) : null;
  if (description !== undefined) domain.description = description === null ? null : String(description);
  domain.updatedAt = ctx.now;
}

function invalid(field: string, detail: string): FastlyError {
  return new FastlyError(400, { errors: [{ title: `Invalid value for ${field}`, detail }] });
}
