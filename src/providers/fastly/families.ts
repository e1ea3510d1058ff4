import type { Family } from '../kit/family.ts';
import { ALERTING } from './alerts/index.ts';
import { AUTHORIZATIONS } from './authorizations/index.ts';
import { NGWAF } from './ngwaf/index.ts';
import { STORES } from './stores/index.ts';
import { TLS } from './tls/index.ts';

export const FAMILIES: readonly Family[] = [STORES, TLS, NGWAF, ALERTING, AUTHORIZATIONS];
