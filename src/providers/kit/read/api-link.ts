// One connection to one API: its gateway, and what is kept of it from one pass to the next.

import { once, oncePer, unique } from '../../../core/collections.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import type { Priority } from '../../../http/budget.ts';
import { type Endpoint, Gateway, type Reader as Http } from '../../../http/gateway.ts';
import type { Assessment, ConnectionContext } from '../../provider.ts';
import type { AnyReader, Api } from '../apis.ts';
import type { ServiceRead } from '../write/driver.ts';
import type { Op } from '../write/ops.ts';
import { versionlessOps } from '../write/versionless/ops.ts';
import { ReadCache } from './cache.ts';
import { standsAlone } from './describe.ts';
import { type ConfirmAccount, Pass } from './pass.ts';
import { comparePlain } from './plain.ts';
import type { ReadContext } from './reader.ts';
import { scopesOf } from './scopes.ts';
import { withServedApart } from './served.ts';
import { Setbacks } from './setbacks.ts';
import { Turns } from './turns.ts';

export interface Occasion extends Pick<ReadContext, 'purpose' | 'priority' | 'fleet'> {
  /** For a family, whose own "not found" may come from another account. */
  confirmAccount?: ConfirmAccount;
}

export interface Opened<Reader extends AnyReader = AnyReader> {
  context: ReadContext;
  pass(): Pass<Reader>;
}

export class ApiLink<Reader extends AnyReader = AnyReader> {
  readonly api: Api<Reader>;
  readonly gateway: Gateway;
  readonly #connection: ConnectionContext;
  readonly #origin: string;
  readonly #cache: ReadCache;
  readonly #turns: Turns;
  readonly #setbacks: Setbacks | undefined;

  constructor(api: Api<Reader>, endpoint: Endpoint, connection: ConnectionContext) {
    const { transport, archive } = connection;
    this.api = api;
    this.gateway = new Gateway({ ...endpoint, ...api.family?.endpoint }, transport);
    this.#connection = connection;
    this.#origin = new URL(endpoint.baseUrl).origin;
    this.#cache = new ReadCache(api.name, transport.clock, archive);
    this.#turns = new Turns(transport.clock, api.turns);
    this.#setbacks = api.family && new Setbacks(transport.clock);
  }

  beginScan(priority: Priority): void {
    this.#cache.dropExpired();
    this.#setbacks?.dropExpired();
    this.#turns.plan(priority === 'watch');
  }

  open({ purpose, priority, fleet, confirmAccount }: Occasion): Opened<Reader> {
    const { api, gateway } = this;
    const { label, answers, kinds } = api;
    const { name = label, environment, mask, transport } = this.#connection;
    const [{ clock }, cache, turns] = [transport, this.#cache, this.#turns];
    const guarded = (reader: Http): Http => this.#setbacks?.guarding(reader, priority) ?? reader;
    const http = guarded(gateway.reader(priority));
    const shared = oncePer(
      (key: string, _read: () => Promise<unknown>) => key,
      (_key, read) => read(),
    );
    const context: ReadContext = {
      ...{ purpose, priority, fleet, http, origin: this.#origin, label, environment, mask, clock, cache, answers },
      // Someone who asks for one service again doubts what is shown.
      isAfresh: purpose === 'reread' || (purpose === 'service' && priority === 'refresh'),
      servingHttp: purpose === 'scan' ? guarded(gateway.servingReader(priority)) : http,
      services: once(() => fleet.filter((service) => !standsAlone(api, service))),
      scopes: once(() => {
        const current = unique(context.services().flatMap((service) => api.scopeOf?.(service) ?? []));
        return scopesOf(name, current, cache, clock.now());
      }),
      once: <T>(key: string, read: () => Promise<T>) => shared(key, read) as Promise<T>,
      inTurn: (key, basis, read, through = http) => {
        // The new read is kept, so that a later scan never goes back to an older one.
        if (purpose === 'service' || purpose === 'reread') turns.forget(key);
        return turns.read(key, basis, through, read);
      },
      forget: (key) => turns.forget(key),
      comparePlain: (resource, { resources: siblings }, stamp) => {
        const kind = kinds.of(resource);
        return kind?.plain && comparePlain(resource, { ...kind, plain: kind.plain }, context, { siblings, stamp });
      },
      assess: async (service): Promise<Assessment> => {
        const { live, ...assessment } = withServedApart(this.#withTurns(await pass().assess(service)));
        const read: ServiceRead = { own: live ?? undefined, service, http, mask };
        return live === undefined ? assessment : { ...assessment, live: read };
      },
    };
    const pass = once(() => new Pass(api, context, confirmAccount));
    return { context, pass };
  }

  ops(unmask: Unmask): Record<string, Op> {
    const { mask, transport } = this.#connection;
    const context = { writer: this.gateway.writer(), origin: this.#origin, clock: transport.clock, mask, unmask };
    return { ...versionlessOps(this.api.targets, context), ...this.api.writes?.ops?.(context) };
  }

  #withTurns(assessment: Assessment): Assessment {
    const { resources, notes } = assessment.report;
    for (const { key, status } of resources) if (status !== 'in-sync') this.#turns.doubt(key);
    notes.push(...this.#turns.notesOn(resources.map(({ key }) => key)));
    return assessment;
  }
}
