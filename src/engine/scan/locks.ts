import { LONGEST_APPLY_MS } from '../../core/episode/provisional.ts';
import type { StateLock } from '../../core/value/resource.ts';
import { revisionOf, type State } from '../states/state-set.ts';

/** Tells whether an apply may be under way. It remembers each lock's age, since a crash can leave one for days. */
export class LockWatch {
  readonly #held = new Map<string, { description: string; since: number }>();

  /** Given a service's states as they were before and after the CDN was read. */
  between(before: readonly State[], after: readonly State[], now: number): StateLock['status'] {
    const statuses = [...before, ...after].map((state) => this.#statusOf(state, now));
    // A state that was written meanwhile shows an apply at work as well as a lock does.
    const hasMoved = after.some((state) => !before.map(revisionOf).includes(revisionOf(state)));
    if (hasMoved || statuses.includes('held')) return 'held';
    return statuses.includes('unknown') ? 'unknown' : 'free';
  }

  #statusOf({ name, lock }: State, now: number): StateLock['status'] {
    if (lock.status === 'free') this.#held.delete(name);
    if (lock.status !== 'held') return lock.status;
    const known = this.#held.get(name);
    const since = known?.description === lock.description ? known.since : now;
    this.#held.set(name, { description: lock.description, since });
    // No apply runs that long, but one could be running beside the lock.
    return now - since > LONGEST_APPLY_MS ? 'unknown' : 'held';
  }
}
