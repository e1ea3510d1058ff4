import { getResponse, type HttpHandler, http } from 'msw';
import type { Clock } from '../clock.ts';
import { Account } from './console/account.ts';
import { nothingHere } from './errors.ts';
import { Faults } from './faults.ts';
import { createApi, isApiPath } from './http/api.ts';
import { Identities, type TokenOptions } from './identity.ts';
import { RequestLog } from './request-log.ts';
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
  readonly faults: Omit<Faults, 'apply'>;
  readonly requests: Omit<RequestLog, 'add'>;
}

export function createFastlySimulator({ clock, writesPerHour = 1000 }: FastlySimulatorOptions): FastlySimulator {
  const store = new Store(clock);
  const identities = new Identities();
  const api = createApi(clock, store, identities, writesPerHour);
  const faults = new Faults(clock, store);
  const requests = new RequestLog();
  const addToken = (options: TokenOptions): string => identities.issueToken(options, clock.now());

  async function answer(request: Request): Promise<Response> {
    const logged = requests.add(request);
    const response = await faults.apply(request, logged, () => api(request));
    logged.status = response.status;
    return response;
  }

  // msw tries handlers one by one, so a single handler takes every Fastly path and routes it itself.
  const handlers = [
    http.all(
      ({ request }) => isApiPath(new URL(request.url).pathname),
      ({ request }) => answer(request),
    ),
  ];

  return {
    handlers,
    async fetch(request): Promise<Response> {
      request.signal.throwIfAborted();
      const response = await getResponse(handlers, request);
      if (response?.type === 'error') throw new TypeError('fetch failed');
      if (response) return response;
      requests.add(request).status = 404;
      return Response.json(nothingHere().body, { status: 404 });
    },
    token: addToken({}),
    addToken,
    account: new Account(store, identities),
    faults,
    requests,
  };
}
