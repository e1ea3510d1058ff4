import { MINUTE } from '../../../core/time/clock.ts';
import { answersBy } from '../../../http/error-rules.ts';
import type { Family } from '../../kit/family.ts';
import { ERROR_RULES } from '../api/errors.ts';
import { ALLOW_LIST } from './api.ts';
import { TLS_CHECK } from './checks.ts';
import { TLS_HAZARDS } from './hazards.ts';
import { TLS_KINDS } from './kinds.ts';
import { list } from './read.ts';

export const TLS: Family = {
  title: 'TLS',
  kinds: TLS_KINDS,
  endpoint: { allowList: ALLOW_LIST, rates: { read: { perMinute: 300, burst: 100 } } },
  answers: answersBy({
    ...ERROR_RULES,
    forbidden: {
      who: 'The API token',
      advice: 'Its user needs the TLS management permission, and it must not be limited to some services.',
    },
    advice: "Try again, or look under TLS management in Fastly's console.",
  }),
  // Everything comes from a few lists, so all of it has its turn together.
  turns: { budget: () => Number.POSITIVE_INFINITY, minAgeMs: MINUTE, maxAgeMs: 15 * MINUTE },
  list,
  checks: [TLS_CHECK],
  hazards: TLS_HAZARDS,
};
