import type { HttpHandler } from 'msw';
import type { Clock } from '../clock.ts';
import type { RequestLog } from '../shared/request-log.ts';
import { serve } from '../shared/serve.ts';
import { Account } from './console/account.ts';
import { nothingHere } from './errors.ts';
import { FastlyFaults } from './faults.ts';
import { createApi, isApiPath } from './http/api.ts';
import { Identities, type TokenOptions } from './identity.ts';
import { Store } from './store.ts';

export interface FastlySimulatorOptions {
  readonly clock: Clock;
  /** API writes allowed per user and clock hour. */
  readonly writesPerHour?: number;
}

export interface FastlySimulator {
  /** Match Fastly's paths on any origin. */
  readonly handlers: HttpHandler[];
  /** Answers in process, and rejects where a real fetch would. */
  fetch(request: Request): Promise<Response>;
  /** A `global` token that reaches every service. */
  readonly token: string;
  addToken(options: TokenOptions): string;
  readonly account: Account;
  readonly faults: Omit<FastlyFaults, 'apply'>;
  readonly requests: Omit<RequestLog, 'add'>;
}

export function createFastlySimulator({ clock, writesPerHour = 1000 }: FastlySimulatorOptions): FastlySimulator {
  const store = new Store(clock);
  const identities = new Identities();
  const api = createApi(clock, store, identities, writesPerHour);
  const faults = new FastlyFaults(clock, store);
  const addToken = (options: TokenOptions): string => identities.issueToken(options, clock.now());

  return {
    ...serve({ api, isApiPath, faults, notFoundBody: nothingHere().body }),
    token: addToken({}),
    addToken,
    account: new Account(store, identities),
    faults,
  };
}
