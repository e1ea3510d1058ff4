import { SECOND } from '../../core/time/clock.ts';
import { Gateway } from '../../http/gateway.ts';
import { defineCdn } from '../kit/cdn.ts';
import { fastlyEndpoint } from './api/endpoint.ts';
import { keepLive } from './codegen/index.ts';
import { HAZARDS } from './hazards/index.ts';
import { describe } from './kinds/index.ts';
import { FASTLY_KINDS } from './kinds/table.ts';
import { FastlyAccount } from './read/account.ts';
import { poolsIn, REPAIR } from './repair/index.ts';
import { SETTINGS } from './settings.ts';

export const fastly = defineCdn({
  name: 'fastly',
  label: 'Fastly',
  capabilities: { recordsWhoActivated: true, canUndoSwitchOn: false },
  intervalMs: 15 * SECOND,
  settings: SETTINGS,
  kinds: FASTLY_KINDS,
  keepLive,
  hazards: HAZARDS,
  repair: REPAIR,
  pools: poolsIn,
  describe,
  connect: ({ environment, transport, mask, archive }) =>
    new FastlyAccount(new Gateway(fastlyEndpoint(environment), transport), transport.clock, mask, archive),
});
