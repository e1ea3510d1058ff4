import type { Attempt, NotificationsView } from '../../api/notifications.ts';
import { groupBy } from '../../core/collections.ts';
import type { Transport } from '../../http/gateway.ts';
import type { Connection } from '../scan/connections.ts';
import type { ViewContext } from '../views/view-context.ts';
import { call } from './call.ts';
import type { Situation } from './situation.ts';

/** Tells an outside monitor that every connection is being scanned. A beat is never retried, since a late one would lie. */
export class Heartbeat {
  readonly #url: string;
  readonly #transport: Transport;
  readonly #signal: AbortSignal;
  #last?: Attempt;
  #blind: ReadonlySet<string> = new Set();

  constructor(url: string, transport: Transport, signal: AbortSignal) {
    this.#url = url;
    this.#transport = transport;
    this.#signal = signal;
  }

  /** A connection is blind when, for `unknown_after`, it could not tell of any service whether it serves. */
  note({ services, unknowns, unknownAfterMs, now }: Situation): void {
    const overdue = new Set(unknowns.filter(({ since }) => now - since >= unknownAfterMs).map(({ key }) => key));
    const serving = [...services].filter(([, { report }]) => report.serving !== 'not-applicable');
    const blind = [...groupBy(serving, ([, { report }]) => report.connection ?? '')].filter(([, own]) =>
      own.every(([key, { report }]) => report.serving === 'unknown' && overdue.has(key)),
    );
    this.#blind = new Set(blind.map(([name]) => name));
  }

  async beat(viewContext: ViewContext): Promise<void> {
    if (this.#heldUpBy(viewContext).length > 0) return;
    const { fault } = await call({ url: this.#url }, this.#transport, this.#signal);
    this.#last = { at: viewContext.now, fault };
  }

  view(viewContext: ViewContext): NotificationsView['heartbeat'] {
    return { last: this.#last, heldUpBy: this.#heldUpBy(viewContext).map(({ name }) => name) };
  }

  #heldUpBy({ connections, scanner, now }: ViewContext): Connection[] {
    return connections.filter((connection) => {
      const { last, staleAfterMs } = scanner.scanStatusOf(connection);
      return !last || now - last.finishedAt > staleAfterMs || this.#blind.has(connection.name);
    });
  }
}

/** A connection with nothing to scan would only use up the monitor's rate limit, unless all are like that. */
export function isWorthABeat(connection: Connection, { connections, scanner }: ViewContext): boolean {
  const busy = connections.filter((one) => scanner.scanStatusOf(one).last?.serviceKeys.length);
  return busy.length === 0 || busy.includes(connection);
}
