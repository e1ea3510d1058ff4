import { badRequest, duplicate, notFound } from '../errors.ts';
import { type AccountData, type Context, datedNow, type Service } from '../model.ts';
import { applyInput, type Input, oneOf, required, text } from '../schema/fields.ts';
import { changesBetween, recordEvent } from './events.ts';
import { addEmptyVersion } from './versions.ts';

const FIELDS = { name: required(text()), comment: text(''), type: oneOf('vcl', 'wasm') };

export function liveServices(data: AccountData): Service[] {
  return [...data.services.values()].filter((service) => service.deletedAt === null);
}

export function getService(data: AccountData, id: string): Service {
  const service = data.services.get(id);
  if (!service || service.deletedAt !== null) throw notFound('service', id);
  return service;
}

export function createService(ctx: Context, input: Input, id = ctx.nextId()): Service {
  const { name, comment, type } = applyInput(FIELDS, input);
  if (ctx.data.services.has(id)) throw duplicate('service', id);
  const service: Service = {
    ...datedNow(ctx),
    id,
    type: type === 'wasm' ? 'wasm' : 'vcl',
    name: String(name),
    comment: String(comment),
    paused: false,
    deletedAt: null,
    versions: [],
    active: null,
    staged: null,
    activations: [],
    dictionaries: new Map(),
    acls: new Map(),
    dynamicSnippets: new Map(),
    products: new Map(),
  };
  ctx.data.services.set(id, service);
  recordEvent(ctx, service, 'service.create', `Service '${name}' was created`);
  addEmptyVersion(ctx, service);
  return service;
}

export function updateService(ctx: Context, service: Service, input: Input): void {
  const before = { name: service.name, comment: service.comment };
  const { name, comment } = applyInput(FIELDS, input, before);
  const after = { name: String(name), comment: String(comment) };
  Object.assign(service, after, { updatedAt: ctx.now });
  recordEvent(ctx, service, 'service.update', `Service '${name}' was updated`, changesBetween(before, after));
}

export function deleteService(ctx: Context, service: Service): void {
  if (service.deletedAt !== null) throw badRequest(`Service '${service.id}' is deleted`);
  if (service.active !== null) throw badRequest(`Service '${service.id}' has an active version`);
  service.deletedAt = ctx.now;
  recordEvent(ctx, service, 'service.delete', `Service '${service.name}' was deleted`);
}
