import type { Attempt, NotificationsView } from '../../api/notifications.ts';
import { groupBy } from '../../core/collections.ts';
import type { Connection } from '../scan/connections.ts';
import { call } from './call.ts';
import type { FleetState } from './fleet-state.ts';
import type { SendDeps } from './send.ts';

type HeartbeatDeps = SendDeps & { connections: readonly Connection[] };

/** Tells an outside monitor that every connection is being scanned. A beat is never retried, since a late one would lie. */
export class Heartbeat {
  readonly #url: string;
  readonly #deps: HeartbeatDeps;
  #last?: Attempt;
  #blind: ReadonlySet<string> = new Set();

  constructor(url: string, deps: HeartbeatDeps) {
    this.#url = url;
    this.#deps = deps;
  }

  /** A connection is blind when, for `unknown_after`, it could not tell of any service whether it serves. */
  note({ services, unknowns, unknownAfterMs, now }: FleetState): void {
    const overdue = new Set(unknowns.filter(({ since }) => now - since >= unknownAfterMs).map(({ key }) => key));
    const serving = [...services].filter(([, { report }]) => report.serving !== 'not-applicable');
    const blind = [...groupBy(serving, ([, { report }]) => report.connection ?? '')].filter(([, own]) =>
      own.every(([key, { report }]) => report.serving === 'unknown' && overdue.has(key)),
    );
    this.#blind = new Set(blind.map(([name]) => name));
  }

  /** A connection with nothing to scan would only use up the monitor's rate limit, unless all are like that. */
  isDueAfter({ scanStatus }: Connection): boolean {
    return scanStatus.hasServices || !this.#deps.connections.some((other) => other.scanStatus.hasServices);
  }

  async beat(): Promise<void> {
    if (this.#heldUpBy().length > 0) return;
    const at = this.#deps.transport.clock.now();
    const { fault } = await call({ url: this.#url }, this.#deps.transport, this.#deps.signal);
    this.#last = { at, fault };
  }

  view(): NotificationsView['heartbeat'] {
    return { last: this.#last, heldUpBy: this.#heldUpBy().map(({ name }) => name) };
  }

  #heldUpBy(): Connection[] {
    const now = this.#deps.transport.clock.now();
    return this.#deps.connections.filter(
      ({ name, scanStatus: { last, staleAfterMs } }) =>
        !last || now - last.finishedAt > staleAfterMs || this.#blind.has(name),
    );
  }
}
