// What a plan would break on Akamai.

import type { ServiceReport } from '../../../core/diff/report.ts';
import { driftIn } from '../../../core/diff/unapplied.ts';
import type { PlannedChange } from '../../../core/review/plan.ts';
import type { Hazards } from '../../kit/hazards/check-plan.ts';
import { CONTENT_RULE } from './content.ts';
import { DESTRUCTION_RULES } from './destruction.ts';
import { HOSTNAME_TLS_RULE } from './protection.ts';

export const HAZARDS: Hazards = {
  rules: [...DESTRUCTION_RULES, CONTENT_RULE, HOSTNAME_TLS_RULE],
  owns: ({ type }) => /^akamai[_:]/.test(type),
  noCredentials: /^There are no Akamai credentials/,
  unappliedFields,
};

/** An activation that failed leaves its number in state. A scan tells that from a rollback, on the property. */
function unappliedFields({ kind }: PlannedChange, live: ServiceReport | undefined): string[] {
  const hasFailed = live?.resources.some((one) => one.unapplied && driftIn(one).length === 0);
  return kind === 'activation' && hasFailed ? ['version'] : [];
}
