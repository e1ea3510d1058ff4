import type { Family } from '../../kit/family.ts';
import { ALLOW_LIST, ANSWERS } from './client.ts';
import { COVERAGE } from './coverage.ts';
import { HAZARDS } from './hazards.ts';
import { HISTORY } from './history.ts';
import { keepLive } from './keep.ts';
import { KINDS } from './kinds.ts';
import { TURNS } from './live.ts';
import { opsFor } from './ops.ts';
import { describe, list, reader } from './reader.ts';
import { REPAIR } from './repair.ts';
import type { Config } from './schemas.ts';

export const APPSEC: Family<Config> = {
  title: 'Application Security',
  kinds: KINDS,
  // Akamai publishes no limit for this API, so it gets the usual share of Property Manager's.
  endpoint: { allowList: ALLOW_LIST, rates: { read: { perMinute: 30, burst: 300 } } },
  answers: ANSWERS,
  turns: TURNS,
  describe,
  reader,
  list,
  checks: [COVERAGE],
  history: HISTORY,
  keepLive,
  hazards: HAZARDS,
  writes: { driver: REPAIR, ops: opsFor },
};
