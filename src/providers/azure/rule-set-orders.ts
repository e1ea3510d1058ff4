import type { Finding } from '../../core/finding.ts';
import { textAt } from '../../core/value.ts';
import { titleOf } from './ids.ts';
import type { Part } from './profile.ts';

/** A route runs its rule sets in order, but state holds them sorted. So a reorder shows only against an earlier read. */
export class RuleSetOrders {
  readonly #known = new Map<string, string[]>();

  observe({ id, fields }: Part): Finding[] {
    const now = textAt(fields, 'rule_set_order')?.split(', ');
    if (!now) return [];
    const before = this.#known.get(id.key) ?? now;
    const shared = (order: string[], other: string[]): string =>
      order.filter((name) => other.includes(name)).join(', ');
    if (shared(now, before) === shared(before, now)) {
      this.#known.set(id.key, now);
      return [];
    }
    return [
      {
        rule: 'azure/rule-sets-reordered',
        severity: 'low',
        path: [],
        title: `The ${titleOf(id)} runs its rule sets in a new order`,
        message: `The order was ${before.join(', ')} and is now ${now.join(', ')}. State records no order, so this is not drift, and repairs keep it.`,
        acceptable: true,
      },
    ];
  }
}
