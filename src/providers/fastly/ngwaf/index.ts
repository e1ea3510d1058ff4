import { MINUTE, SECOND } from '../../../core/time/clock.ts';
import type { Family } from '../../kit/family.ts';
import { ANSWERS, ENDPOINT } from './api.ts';
import { HAZARDS } from './hazards.ts';
import { records } from './history.ts';
import { list } from './inventory.ts';
import { describe, KINDS } from './kinds.ts';
import { keepLive } from './rules/compare.ts';
import { CHECKS } from './service-checks.ts';

const LEAST_CALLS = 30;
const CALLS_PER_SECOND = 2;

export const NGWAF: Family = {
  title: 'Next-Gen WAF',
  kinds: KINDS,
  endpoint: ENDPOINT,
  answers: ANSWERS,
  turns: {
    budget: (_allCalls, elapsedMs) => Math.max(LEAST_CALLS, (CALLS_PER_SECOND * elapsedMs) / SECOND),
    minAgeMs: MINUTE,
    maxAgeMs: 15 * MINUTE,
  },
  describe,
  list,
  checks: CHECKS,
  hazards: HAZARDS,
  history: { records },
  keepLive,
};
