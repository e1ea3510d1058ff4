import { SECOND } from '../../core/time/clock.ts';
import { Gateway } from '../../http/gateway.ts';
import type { Provider } from '../provider.ts';
import { fastlyEndpoint, SETTINGS } from './api/endpoint.ts';
import { importable, keepLive } from './codegen/index.ts';
import { PLAN_RULES } from './hazards/index.ts';
import { describe } from './kinds/describe.ts';
import { bridged, groupByService, recognise, tableOf } from './kinds/index.ts';
import { NOT_LIVE } from './kinds/not-live.ts';
import { FastlyAccount } from './read/account.ts';
import { poolsIn, REPAIR } from './repair/index.ts';

export const fastly: Provider = {
  name: 'fastly',
  label: 'Fastly',
  intervalMs: 15 * SECOND,
  settings: SETTINGS,
  recognise,
  bridged,
  notLive: NOT_LIVE,
  group: groupByService,
  tableOf,
  keepLive,
  importable,
  review: PLAN_RULES,
  repair: REPAIR,
  pools: poolsIn,
  describe,
  connect: ({ environment, transport, mask, archive }) =>
    new FastlyAccount(new Gateway(fastlyEndpoint(environment), transport), transport.clock, mask, archive),
};
