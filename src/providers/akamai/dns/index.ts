import { MINUTE } from '../../../core/time/clock.ts';
import type { Family } from '../../kit/family.ts';
import { ALLOW_LIST, ANSWERS } from './api.ts';
import { HAZARDS } from './hazards.ts';
import { keepLive } from './keep.ts';
import { KINDS } from './kinds.ts';
import { list, type NamedZone, reader } from './read.ts';
import { DRIVER, TARGETS } from './repair.ts';

export const EDGE_DNS: Family<NamedZone> = {
  title: 'Edge DNS',
  kinds: KINDS,
  endpoint: { allowList: ALLOW_LIST, rates: { read: { perMinute: 100, burst: 300 } } },
  answers: ANSWERS,
  // Nothing promises that every edit moves a zone's version, so a few zones are read again all the same.
  turns: { budget: () => 10, minAgeMs: 10 * MINUTE },
  reader,
  list,
  describe: ({ id }) => ({ name: id, kind: 'DNS zone', hostnames: [] }),
  keepLive,
  hazards: HAZARDS,
  writes: { driver: DRIVER, targets: TARGETS },
};
