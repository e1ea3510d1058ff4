import type { Clock } from '../clock.ts';
import { Faults } from '../shared/faults.ts';
import { type Served, serve } from '../shared/serve.ts';
import { appsecApi } from './appsec/api.ts';
import { Security } from './appsec/console.ts';
import { type ClientOptions, Clients, type Credentials } from './clients.ts';
import { Account } from './console/account.ts';
import { cpsApi } from './cps/api.ts';
import { Enrollments } from './cps/enrollments.ts';
import { dnsApi } from './dns/api.ts';
import { Zones } from './dns/zones.ts';
import { notFound } from './errors.ts';
import { createApi } from './http/api.ts';
import { RateLimit } from './http/rate-limit.ts';
import { PAPI, type SimulatedApi } from './http/router.ts';
import { clientListsApi, networkListsApi } from './lists/api.ts';
import { createClientLists, createNetworkLists } from './lists/lists.ts';
import { type Settings, Store } from './store.ts';

export interface AkamaiSimulatorOptions extends Partial<Settings> {
  readonly clock: Clock;
  /** The host in the credentials. Requests are answered on any host, if signed for it. */
  readonly host?: string;
}

export interface AkamaiSimulator extends Served {
  /** A client that may read and write. */
  readonly credentials: Credentials;
  addClient(options: ClientOptions): Credentials;
  /** Uses up part of the account's rate limit, as someone's Terraform run would. */
  spendRequests(count: number): void;
  readonly account: Account;
  readonly dns: Zones;
  readonly networkLists: ReturnType<typeof createNetworkLists>;
  readonly clientLists: ReturnType<typeof createClientLists>;
  readonly security: Security;
  readonly cps: Enrollments;
  readonly faults: Omit<Faults, 'apply'>;
}

export function createAkamaiSimulator({
  clock,
  host = 'akamai.invalid',
  ...settings
}: AkamaiSimulatorOptions): AkamaiSimulator {
  const store = new Store(clock, settings);
  const clients = new Clients(host);
  const rateLimit = new RateLimit(store);
  const faults = new Faults(clock);
  const security = new Security(store);
  const [dns, networkLists, clientLists] = [new Zones(store), createNetworkLists(store), createClientLists(store)];
  const cps = new Enrollments(clock);
  const further: SimulatedApi[] = [
    cpsApi(cps),
    appsecApi(security),
    dnsApi(dns),
    networkListsApi(networkLists),
    clientListsApi(clientLists),
  ];
  const api = createApi(store, clients, rateLimit, further);
  const isApiPath = (pathname: string): boolean => [PAPI, ...further].some(({ prefix }) => pathname.startsWith(prefix));

  return {
    ...serve({ api, isApiPath, faults, notFoundBody: notFound('such API').body }),
    credentials: clients.add(),
    addClient: (options) => clients.add(options),
    spendRequests: (count) => rateLimit.spend(count),
    account: new Account(store),
    dns,
    networkLists,
    clientLists,
    security,
    cps,
    faults,
  };
}
