import type { Family } from '../kit/family.ts';
import { APPSEC } from './appsec/index.ts';
import { EDGE_DNS } from './dns/index.ts';
import { LIST_FAMILIES } from './lists/index.ts';

export const FAMILIES: readonly Family[] = [APPSEC, EDGE_DNS, ...LIST_FAMILIES];
