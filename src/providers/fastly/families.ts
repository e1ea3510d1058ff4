import type { Family } from '../kit/family.ts';
import { STORES } from './stores/index.ts';
import { TLS } from './tls/index.ts';

export const FAMILIES: readonly Family[] = [STORES, TLS];
