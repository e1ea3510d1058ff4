import { MINUTE } from '../../../core/time/clock.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Live } from '../read/live.ts';

/** An edit that was undone between two scans shows nowhere but in the log. */
const QUIET_PACE_MS = 10 * MINUTE;
/** The log lags by minutes, so after a change it is read this often, for one quiet spell. */
const EAGER_PACE_MS = MINUTE;

/** Says when the Activity Log is worth reading again. Nothing in a profile tells when it was last written. */
export class HistoryStamps {
  readonly #seen = new Map<string, { content: string; since: number; hasChanged: boolean }>();

  stamp(service: string, { parts }: Live, now: number): string {
    const content = contentHash([...parts].map(([key, { shown, provisioning }]) => [key, shown, provisioning]));
    const known = this.#seen.get(service);
    const seen = known?.content === content ? known : { content, since: now, hasChanged: known !== undefined };
    this.#seen.set(service, seen);
    const age = now - seen.since;
    const pace = seen.hasChanged && age < QUIET_PACE_MS ? EAGER_PACE_MS : QUIET_PACE_MS;
    return `${content} ${now - (age % pace)}`;
  }
}
