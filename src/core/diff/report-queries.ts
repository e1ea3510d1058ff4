// What a report says, asked in one way everywhere.

import { contentHash } from '../value/json.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Difference } from './difference.ts';
import { isRivalClaim } from './keys.ts';
import type { Offer, ResourceReport, ServiceReport } from './report.ts';

/** The resource that is the service, and not something under it. */
export function ownResource({ id, resources }: ServiceReport): ResourceReport | undefined {
  return resources.find((resource) => resource.id === id) ?? resources[0];
}

/** The keys of the resources that could not be read. */
export function unreadIn({ resources }: ServiceReport): Set<string> {
  return new Set(resources.filter(({ status }) => status === 'unknown').map(({ key }) => key));
}

/** With those that something else owns. */
export function everyDifferenceIn({ differences, ignored }: ResourceReport): Difference[] {
  return [...differences, ...ignored.flatMap((ignore) => ignore.differences)];
}

/** With those that state absorbed, unless their element has been deleted since, and so has no value to set back. */
export function restorableIn({ differences, absorbed }: ResourceReport): ResourceReport['differences'] {
  const deleted = new PathIndex(differences.filter(({ kind }) => kind === 'removed'));
  return [...differences, ...absorbed.filter(({ path }) => !deleted.holding(path))];
}

/** For each subject, the first offer that resolves it. */
export function offersBySubject(offers: readonly Offer[]): Map<string, Offer> {
  return new Map(offers.toReversed().flatMap((offer) => offer.resolves.map((subject) => [subject, offer] as const)));
}

/** How many fields and whole resources its verdicts do not speak for. */
export function notComparedCount({ resources }: ServiceReport): number {
  return resources.reduce(
    (sum, { status, notCompared }) => sum + notCompared.length + Number(status === 'not-compared'),
    0,
  );
}

/** How many values a repair set that state does not have yet. */
export function aheadCount({ resources }: Pick<ServiceReport, 'resources'>): number {
  return resources.reduce((sum, { aheadOfState }) => sum + aheadOfState.length, 0);
}

/** What a decision about a service rests on: it differs once anything that matters has moved. */
export function standingHash({ serving, versions, held, resources }: ServiceReport): string {
  const compared = resources.filter((resource) => !isRivalClaim(resource));
  return contentHash([serving, versions, held, compared.map(({ differences }) => differences)]);
}
