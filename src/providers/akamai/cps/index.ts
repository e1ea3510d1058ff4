import { MINUTE } from '../../../core/time/clock.ts';
import type { AllowedCall } from '../../../http/allow-list.ts';
import { answersBy } from '../../../http/error-rules.ts';
import type { Family } from '../../kit/family.ts';
import { ERROR_RULES } from '../api/errors.ts';
import { MEDIA_TYPES } from './api.ts';
import { CERTIFICATE_CHECK } from './checks.ts';
import { CPS_HAZARDS } from './hazards.ts';
import { CPS_KINDS } from './kinds.ts';
import { list } from './read.ts';

export const CPS: Family = {
  title: 'Certificate Provisioning System',
  kinds: CPS_KINDS,
  endpoint: {
    allowList: Object.keys(MEDIA_TYPES) as AllowedCall[],
    // The whole account has 100 requests in two minutes, and 20 in two seconds.
    rates: { read: { perMinute: 15, burst: 10 } },
    headersFor: (call) => ({ accept: `application/vnd.akamai.cps.${MEDIA_TYPES[call]}+json` }),
  },
  answers: answersBy({
    ...ERROR_RULES,
    absent: /\/cps\/.*not-found$/,
    forbidden: { who: 'The API client', advice: 'Give it read access to the Certificate Provisioning System (CPS).' },
  }),
  // A contract's enrollments come from one list, so all have their turn together.
  turns: { budget: () => Number.POSITIVE_INFINITY, minAgeMs: 5 * MINUTE, maxAgeMs: 15 * MINUTE },
  list,
  checks: [CERTIFICATE_CHECK],
  hazards: CPS_HAZARDS,
};
