// A route runs its rule sets in order, but state holds them sorted. So a reorder shows only against an earlier read.

import { z } from 'zod';
import type { Finding } from '../../../core/diff/finding.ts';
import type { Raised } from '../../../core/diff/outage.ts';
import { ServiceEvent } from '../../../core/episode/event.ts';
import { textAt } from '../../../core/value/value.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import { type ArmId, titleOf } from '../ids.ts';
import { RULE_SET_ORDER } from '../profile.ts';
import type { StateAndLive } from '../read/live.ts';

const ARCHIVE_KEY = 'rule-set-orders';
/** They are only kept until the timeline has taken them. */
const MOST_EVENTS = 50;

const Order = z.array(z.string());
const Seen = z.object({
  /** By the route's key. `baseline` stays while the order departs from it. */
  routes: z.record(z.string(), z.object({ baseline: Order, last: Order })),
  events: z.array(ServiceEvent),
});

export async function observeOrders(
  { cache, clock }: ReadContext,
  service: string,
  { declared, live }: StateAndLive,
): Promise<Raised[]> {
  const [stored, now] = [cache.stored(service, ARCHIVE_KEY, Seen), clock.now()];
  const seen = (await stored.get()) ?? { routes: {}, events: [] };
  const reorders = declared.all.flatMap(({ id, owner }): Raised[] => {
    const part = live.parts.get(id);
    const order = textAt(part?.shown, RULE_SET_ORDER)?.split(', ');
    // A route that could not be read keeps its order. One whose order is now masked does not.
    if (part && !order) delete seen.routes[id.key];
    if (!order) return [];
    const { baseline, last } = seen.routes[id.key] ?? { baseline: order, last: order };
    if (!isSameOrder(order, last)) seen.events = [...seen.events, eventOf(id, owner.key, now)].slice(-MOST_EVENTS);
    const isAsBefore = isSameOrder(order, baseline);
    seen.routes[id.key] = { baseline: isAsBefore ? order : baseline, last: order };
    return isAsBefore ? [] : [{ ...findingOf(id, baseline, order), resource: owner.key }];
  });
  if (Object.keys(seen.routes).length > 0 || (await stored.get())) await stored.set(seen);
  return reorders;
}

/** Each is dated when it was first seen. The log has the write itself, and who made it. */
export async function reorderEvents({ cache }: ReadContext, service: string): Promise<ServiceEvent[]> {
  return (await cache.stored(service, ARCHIVE_KEY, Seen).get())?.events ?? [];
}

/** A rule set that was added or removed is a difference of its own, and reorders nothing. */
function isSameOrder(a: string[], b: string[]): boolean {
  return String(a.filter((name) => b.includes(name))) === String(b.filter((name) => a.includes(name)));
}

function eventOf(route: ArmId, resource: string, at: number): ServiceEvent {
  const summary = `Reordered the rule sets of ${titleOf(route)}`;
  return { id: `reorder ${at} ${route.key}`, at, kind: 'edit', summary, resource, path: [RULE_SET_ORDER] };
}

function findingOf(route: ArmId, before: string[], now: string[]): Finding {
  return {
    rule: 'azure/rule-sets-reordered',
    severity: 'low',
    path: [],
    title: `The ${titleOf(route)} runs its rule sets in a new order`,
    message: `The order was ${before.join(', ')} and is now ${now.join(', ')}. State records no order, so this is not drift, and repairs keep it.`,
    acceptable: true,
  };
}
