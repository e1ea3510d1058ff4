// KV, secret and config stores and Compute ACLs: what a service reaches through a resource link.

import type { Family } from '../../kit/family.ts';
import { inventoryOf } from '../api/account-list.ts';
import { ALLOW_LIST, ANSWERS, LISTS } from './api.ts';
import { contentsOf, importedWith } from './contents.ts';
import { HAZARDS } from './hazards.ts';
import { KINDS } from './kinds.ts';
import { LINKS } from './links.ts';
import { TARGETS } from './repair.ts';

export const STORES: Family = {
  title: 'Stores',
  kinds: KINDS,
  endpoint: {
    allowList: ALLOW_LIST,
    rates: { read: { perMinute: 300, burst: 150 }, write: { perMinute: 1, burst: 20 } },
  },
  answers: ANSWERS,
  list: inventoryOf(LISTS),
  contents: contentsOf,
  importedWith: async (store) => importedWith(store),
  checks: [LINKS],
  hazards: HAZARDS,
  writes: { targets: TARGETS },
};
