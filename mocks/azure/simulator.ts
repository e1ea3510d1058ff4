import type { Clock } from '../clock.ts';
import { Faults } from '../shared/faults.ts';
import { type Served, serve } from '../shared/serve.ts';
import { Account } from './console/account.ts';
import { type Failure, notFound } from './errors.ts';
import { createApi, isApiPath } from './http/api.ts';
import { CLIENT, Identity, type TokenOptions } from './http/identity.ts';
import { Throttle } from './http/throttle.ts';
import type { Settings } from './model.ts';
import { Store } from './store.ts';

export interface AzureSimulatorOptions extends Partial<Settings> {
  readonly clock: Clock;
}

export interface AzureSimulator extends Served {
  /** May read and write, and never expires. */
  readonly token: string;
  readonly readOnlyToken: string;
  addToken(options: TokenOptions): string;
  /** What the token endpoint accepts. */
  readonly client: typeof CLIENT;
  /** May be changed at any time. */
  readonly settings: Settings;
  /** The next write over HTTP to a matching id is accepted, then fails and leaves the old values. */
  failNextOperation(id: RegExp, failure?: Partial<Failure>): void;
  /** Every request gets a 429 until this much time has passed. */
  throttleFor(ms: number): void;
  readonly account: Account;
  readonly faults: Omit<Faults, 'apply'>;
}

/** Azure Resource Manager, as far as Front Door Standard and Premium need it. */
export function createAzureSimulator({ clock, ...settings }: AzureSimulatorOptions): AzureSimulator {
  const store = new Store(clock, settings);
  const identity = new Identity(clock);
  const throttle = new Throttle(store);
  const faults = new Faults(clock);

  return {
    ...serve({ api: createApi(store, identity, throttle), isApiPath, faults, notFoundBody: notFound().body }),
    token: identity.issue(),
    readOnlyToken: identity.issue({ readOnly: true }),
    addToken: (options) => identity.issue(options),
    client: CLIENT,
    settings: store.settings,
    failNextOperation: (id, { code = 'InternalServerError', message = 'The operation failed.' } = {}) =>
      void store.plannedFailures.push({ id, code, message }),
    throttleFor: (ms) => throttle.block(ms),
    account: new Account(store),
    faults,
  };
}
