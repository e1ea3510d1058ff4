// What a plan does that no rule could judge. Each of these keeps it from being `clear`.

import { formatPath } from '../../core/diff/difference.ts';
import { blocker, CHECK_IT, type Skipped } from '../../core/review/hazard.ts';
import { destroys, type Plan, type PlannedChange } from '../../core/review/plan.ts';
import type { ReviewedChange } from '../../core/review/review.ts';
import { NO_FIELD } from '../../core/value/unknown-attributes.ts';
import { isOfOtherCdn } from './other-cdns.ts';

export function unreadChange({ address, action, fault }: ReviewedChange): Skipped[] {
  const reason = action === 'other' ? 'Driftline does not know this combination of actions.' : fault;
  return reason ? [blocker(`The change to ${address}`, reason, CHECK_IT)] : [];
}

export function unknownChanges({ address, unknownAttributes = [] }: PlannedChange): Skipped[] {
  return unknownAttributes.map((path) =>
    blocker(`The change to ${formatPath(path)} in ${address}`, NO_FIELD, CHECK_IT),
  );
}

/** What is only forgotten stays on the CDN as it is. */
export function unreadTypes({ unsupported }: Plan): Skipped[] {
  return unsupported
    .filter(({ provider, type, action }) => (provider || isOfOtherCdn(type)) && action !== 'forget')
    .map((change) =>
      blocker(
        `The ${destroys(change) ? 'deletion of' : 'change to'} ${change.address}`,
        `Driftline does not read ${change.type}.`,
        CHECK_IT,
      ),
    );
}
