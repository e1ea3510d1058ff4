import type { Family } from '../kit/family.ts';
import { APPSEC } from './appsec/index.ts';
import { CPS } from './cps/index.ts';
import { EDGE_DNS } from './dns/index.ts';
import { LIST_FAMILIES } from './lists/index.ts';

export const FAMILIES: readonly Family[] = [APPSEC, CPS, EDGE_DNS, ...LIST_FAMILIES];
