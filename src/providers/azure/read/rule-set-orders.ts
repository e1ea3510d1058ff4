// A route runs its rule sets in order, but state holds them sorted. So a reorder shows only against an earlier read.
import { z } from 'zod';
import type { Finding } from '../../../core/diff/finding.ts';
import { ServiceEvent } from '../../../core/episode/event.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { textAt } from '../../../core/value/value.ts';
import type { Archive } from '../../provider.ts';
import type { Sides } from '../findings/index.ts';
import { type ArmId, titleOf } from '../ids.ts';

const ARCHIVE_KEY = 'rule-set-orders';
const FIELD = 'rule_set_order';
/** They are only kept until the timeline has taken them. */
const MOST_EVENTS = 50;

const Order = z.array(z.string());
const Seen = z.object({
  /** By the route's key. `baseline` stays while the order departs from it. */
  routes: z.record(z.string(), z.object({ baseline: Order, last: Order })),
  events: z.array(ServiceEvent),
});
type Seen = z.infer<typeof Seen>;

/** A finding, with the key of the resource that it is reported on. */
export type Reorder = Finding & { resource: string };

export class RuleSetOrders {
  readonly #archive?: Archive;
  readonly #seen = new Map<string, Seen>();

  constructor(archive?: Archive) {
    this.#archive = archive;
  }

  async observe(service: string, { declared, live }: Sides, now: number): Promise<Reorder[]> {
    const { seen, kept } = await this.#recall(service);
    const reorders = [...declared.values()].flatMap(({ id, owner }): Reorder[] => {
      const part = live.parts.get(id.key);
      const order = textAt(part?.shown, FIELD)?.split(', ');
      // A route that could not be read keeps its order. One whose order is now masked does not.
      if (part && !order) delete seen.routes[id.key];
      if (!order) return [];
      const { baseline, last } = seen.routes[id.key] ?? { baseline: order, last: order };
      if (!isSameOrder(order, last)) seen.events = [...seen.events, eventOf(id, owner.key, now)].slice(-MOST_EVENTS);
      const isAsBefore = isSameOrder(order, baseline);
      seen.routes[id.key] = { baseline: isAsBefore ? order : baseline, last: order };
      return isAsBefore ? [] : [{ ...findingOf(id, baseline, order), resource: owner.key }];
    });
    if (canonicalJson(seen) !== kept) await this.#archive?.put({ provider: 'azure', id: service }, ARCHIVE_KEY, seen);
    return reorders;
  }

  /** Each is dated when it was first seen. The log has the write itself, and who made it. */
  async events(service: string): Promise<ServiceEvent[]> {
    return (await this.#recall(service)).seen.events;
  }

  /** `kept` is what the archive has, which is emptied when a mask widens. */
  async #recall(id: string): Promise<{ seen: Seen; kept: string }> {
    const kept = await this.#archive?.get({ provider: 'azure', id }, ARCHIVE_KEY);
    const seen = this.#seen.get(id) ?? Seen.safeParse(kept).data ?? nothingSeen();
    this.#seen.set(id, seen);
    return { seen, kept: canonicalJson(kept ?? nothingSeen()) };
  }
}

function nothingSeen(): Seen {
  return { routes: {}, events: [] };
}

/** A rule set that was added or removed is a difference of its own, and reorders nothing. */
function isSameOrder(a: string[], b: string[]): boolean {
  return String(a.filter((name) => b.includes(name))) === String(b.filter((name) => a.includes(name)));
}

function eventOf(route: ArmId, resource: string, at: number): ServiceEvent {
  const summary = `Reordered the rule sets of ${titleOf(route)}`;
  return { id: `reorder ${at} ${route.key}`, at, kind: 'edit', summary, resource, path: [FIELD] };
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
