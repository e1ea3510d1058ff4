// What a review could not check, and why.

import { groupBy } from '../../core/collections.ts';
import { formatPath } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { blocker, CHECK_IT, failedRead, type Skipped } from '../../core/review/hazard.ts';
import { destroys, type Plan, type PlannedChange } from '../../core/review/plan.ts';
import type { ReviewedChange } from '../../core/review/review.ts';
import { count, quotedList } from '../../core/text/words.ts';
import { NO_FIELD } from '../../core/value/unknown-attributes.ts';
import { isOfOtherCdn } from '../../providers/other-cdns.ts';
import type { LiveService, ReviewContext } from './context.ts';
import type { OwningService } from './submission.ts';

const LIVE_CHECK = 'Changes on the CDN that the plan has not seen';
const HOLDS_CHECK = 'Whether the apply undoes a held value';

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
    .map((change) => {
      const what = `The ${destroys(change) ? 'deletion of' : 'change to'} ${change.address}`;
      return blocker(what, `Driftline does not read ${change.type}.`, CHECK_IT);
    });
}

/** One for each cause, since a refused token fails every service alike. */
export function failedReads(services: ReadonlyMap<string, OwningService>, { liveServices }: ReviewContext): Skipped[] {
  const names = new Map([...services.values()].map((service) => [serviceKey(service), service.name]));
  const failed = [...names].flatMap(([key, name]) => {
    const failure = liveServices.get(key)?.failure;
    return failure ? [{ name, failure }] : [];
  });
  return [...groupBy(failed, ({ failure }) => failure)].map(([failure, alike]) => {
    const which = alike.length > 3 ? count(alike.length, 'service') : quotedList(alike.map(({ name }) => name));
    return failedRead(`What the CDN has for ${which}`, failure);
  });
}

export function missingChecks({ live, held }: LiveService): Skipped[] {
  return [
    ...(live.unavailable ? [{ check: LIVE_CHECK, reason: live.unavailable }] : []),
    ...(held ? [] : [{ check: HOLDS_CHECK, reason: 'Holds are kept by a dashboard. Name one with --server.' }]),
  ];
}
