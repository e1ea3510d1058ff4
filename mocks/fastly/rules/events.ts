import type { Context, Service } from '../model.ts';
import type { Values } from '../schema/fields.ts';

export function recordEvent(ctx: Context, service: Service, type: string, description: string, metadata = {}): void {
  const { userId, tokenId, now: createdAt } = ctx;
  ctx.data.events.push({
    id: ctx.nextId(),
    type,
    description,
    metadata,
    serviceId: service.id,
    userId,
    tokenId,
    createdAt,
  });
}

/** An update's metadata: the changed fields only, secrets in clear. */
export function changesBetween(before: Values, after: Values): { old: Values; new: Values } {
  const keys = Object.keys(after).filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  const pick = (values: Values): Values => Object.fromEntries(keys.map((key) => [key, values[key] ?? null]));
  return { old: pick(before), new: pick(after) };
}
