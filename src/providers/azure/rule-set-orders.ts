import type { Finding } from '../../core/finding.ts';
import { textAt } from '../../core/value.ts';
import { titleOf } from './ids.ts';
import type { Part } from './profile.ts';

/** A route runs its rule sets in order, but state holds them sorted. So a reorder shows only against an earlier read. */
export class RuleSetOrders {
  /** `raised` is a finding from before a restart. It stands until the order changes again. */
  readonly #known = new Map<string, { order: string[]; raised?: Finding }>();

  observe({ id, fields }: Part, knownFindings: readonly Finding[]): Finding[] {
    const now = textAt(fields, 'rule_set_order')?.split(', ');
    if (!now) return [];
    const title = `The ${titleOf(id)} runs its rule sets in a new order`;
    const { order: before, raised } = this.#known.get(id.key) ?? {
      order: now,
      raised: knownFindings.find((finding) => finding.title === title),
    };
    const shared = (order: string[], other: string[]): string =>
      order.filter((name) => other.includes(name)).join(', ');
    const isSame = shared(now, before) === shared(before, now);
    if (isSame || raised) {
      this.#known.set(id.key, { order: now, raised: isSame ? raised : undefined });
      return isSame && raised ? [raised] : [];
    }
    return [
      {
        rule: 'azure/rule-sets-reordered',
        severity: 'low',
        path: [],
        title,
        message: `The order was ${before.join(', ')} and is now ${now.join(', ')}. State records no order, so this is not drift, and repairs keep it.`,
        acceptable: true,
      },
    ];
  }
}
