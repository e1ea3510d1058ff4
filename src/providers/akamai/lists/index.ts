import { capitalised } from '../../../core/text/words.ts';
import { MINUTE } from '../../../core/time/clock.ts';
import { textAt } from '../../../core/value/value.ts';
import type { Family } from '../../kit/family.ts';
import { CLIENT_LISTS } from './client-lists.ts';
import { hazardsOf } from './hazards.ts';
import { inUseCheck } from './in-use.ts';
import type { ListApi, LiveList } from './list-api.ts';
import { NETWORK_LISTS } from './network-lists.ts';
import { opsFor } from './ops.ts';
import { inventory, reader } from './read.ts';
import { driverFor } from './repair.ts';

function familyOf(api: ListApi): Family<LiveList> {
  const { title, kinds, answers, allowList, keepLive } = api;
  return {
    ...{ title, kinds, answers, keepLive },
    endpoint: { allowList, rates: { read: { perMinute: 60, burst: 200 } } },
    // Nothing promises that every edit shows in the listing, so a few lists are read again all the same.
    turns: { budget: () => 5, minAgeMs: 10 * MINUTE },
    reader: (context) => reader(api, context),
    list: (context) => inventory(api, context),
    checks: [inUseCheck(api)],
    describe: ({ id, resources: [first] }, liveName) => ({
      name: textAt(first?.fields, 'name') || (liveName ?? id),
      kind: capitalised(api.noun),
      hostnames: [],
    }),
    hazards: hazardsOf(api),
    writes: { driver: driverFor(api), ops: (context) => opsFor(api, context) },
  };
}

export const LIST_FAMILIES = [NETWORK_LISTS, CLIENT_LISTS].map(familyOf);
