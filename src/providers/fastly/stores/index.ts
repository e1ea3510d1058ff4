// KV, secret and config stores and Compute ACLs: what a service reaches through a resource link.

import type { Family } from '../../kit/family.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import { ALLOW_LIST, ANSWERS, LISTS } from './api.ts';
import { HAZARDS } from './hazards.ts';
import { KINDS } from './kinds.ts';
import { TARGETS } from './repair.ts';

export const STORES: Family = {
  title: 'Stores',
  kinds: KINDS,
  endpoint: {
    allowList: ALLOW_LIST,
    rates: { read: { perMinute: 300, burst: 150 }, write: { perMinute: 1, burst: 20 } },
  },
  answers: ANSWERS,
  list,
  hazards: HAZARDS,
  writes: { targets: TARGETS },
};

async function list(context: ReadContext): Promise<Listing['items']> {
  const lists = Object.entries(LISTS).map(async ([kind, { all }]) =>
    [...(await all(context)).values()].map(({ id, name }) => ({ id, name, kind, serving: 'not-applicable' as const })),
  );
  return (await Promise.all(lists)).flat();
}
