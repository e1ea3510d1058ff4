import type { ComparisonView } from '../../api/history.ts';
import { isAboutVersions } from '../../core/cause.ts';
import { chained, reversed } from '../../core/changes.ts';
import { groupBy, unique } from '../../core/collections.ts';
import type { ResourceChange, ServiceEvent } from '../../core/event.ts';
import { explain } from '../../core/failure.ts';
import { gapsIn } from '../../core/ranges.ts';
import { type ResourceReport, type ServiceRef, type ServiceReport, serviceKey } from '../../core/report.ts';
import { isWithin } from '../../core/value.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';
import type { Target } from '../scan/targets.ts';
import { momentOf } from './moment.ts';
import { isAboutState } from './state-changes.ts';

export async function compareMoments(
  store: Store,
  service: ServiceRef,
  before: number,
  after: number,
): Promise<ComparisonView> {
  if (before > after) {
    const { live, state, notes } = await compareMoments(store, service, after, before);
    return { live: reversed(live), state: reversed(state), notes };
  }
  const key = serviceKey(service);
  const [first, last] = [await momentOf(store, service, before), await momentOf(store, service, after)];
  if (!first.report || !last.report) {
    throw new Refusal(
      'invalid',
      `The ${first.report ? 'later' : 'earlier'} moment is in a gap, or after the latest scan. Choose one that has a read.`,
    );
  }
  const events = await store.events.between(key, { from: before + 1, to: after });
  const applies = events.filter(isAboutState).flatMap(({ changes = [] }) => changes);
  const notes = servingNotes(first.report, last.report);
  const state = chained(applies);

  if (first.observation?.isReconstructed || last.observation?.isReconstructed) {
    const known = (await store.observations.since(before, key)).filter(
      (one) => !one.isReconstructed || one.health !== 'unknown',
    );
    if (gapsIn({ from: before, to: after }, known).length > 0)
      notes.push('What state held is not known for all of this time.');
    const activations = events.filter((event) => isAboutVersions(event) && event.kind !== 'deactivation');
    return { ...throughActivations(activations, notes), state };
  }

  if (before < ((await store.bookmarks.get(key))?.firstSeenAt ?? after))
    notes.push(
      'Changes to state were not yet recorded at the earlier moment, so what an apply changed may be missing.',
    );
  return { ...throughState(first.report, applies, last.report, notes), state };
}

export async function compareVersions(
  target: Target,
  known: readonly string[],
  before: string,
  after: string,
): Promise<ComparisonView> {
  const { account, fault, provider } = target.connection;
  if (!account) throw new Refusal('conflict', fault);
  if (!account.versions)
    throw new Refusal('invalid', `${provider.label} keeps no versions. Compare two moments instead.`);
  const blind = target.resources.find((resource) => resource.fault);
  if (blind)
    throw new Refusal('conflict', `Its state says which values are secret, and cannot be read. ${blind.fault}`);
  try {
    return { live: await account.versions.between(target, before, after, 'refresh'), state: [], notes: [] };
  } catch (error) {
    const reason = explain(error);
    const stranger = known.length > 0 ? [before, after].find((version) => !known.includes(version)) : undefined;
    throw stranger
      ? new Refusal('not-found', `${stranger} is not among the versions that can be compared. ${reason}`)
      : new Refusal('conflict', `The versions could not be read. ${reason}`);
  }
}

/** Live is state plus its differences. So: back from live to state, on through each apply, and from there to live. */
function throughState(
  first: ServiceReport,
  applies: readonly ResourceChange[],
  last: ServiceReport,
  notes: string[],
): Omit<ComparisonView, 'state'> {
  const resources = groupBy([...first.resources, ...last.resources], ({ key }) => key);
  const left = [...resources.values()].flatMap((sides) => {
    const why = whyNotCompared(sides);
    return why ? [`${sides[0]?.address} was ${why} at one of the moments, so its live values are not compared.`] : [];
  });
  const drafts = [first, last].flatMap(({ versions: { served, compared } }) =>
    served && compared && served !== compared
      ? [`State described ${compared} while ${served} was served, so live stands for ${compared} there.`]
      : [],
  );
  const live = chained([...reversed(differencesIn(first)), ...applies, ...differencesIn(last)]).flatMap((change) => {
    const sides = resources.get(change.resource) ?? [];
    const unread = sides.flatMap(({ notCompared }) => notCompared);
    const differences = change.differences.filter(
      ({ path }) => !unread.some((skipped) => isWithin(path, skipped.path)),
    );
    return whyNotCompared(sides) || differences.length === 0 ? [] : [{ ...change, differences }];
  });
  return { live, notes: unique([...notes, ...left, ...drafts]) };
}

function whyNotCompared(sides: readonly ResourceReport[]): string | undefined {
  if (sides.length < 2) return 'in no state';
  if (sides.some(({ status }) => status === 'missing')) return 'missing';
  return sides.some(({ status }) => status === 'unknown' || status === 'not-compared') ? 'not read' : undefined;
}

function throughActivations(activations: readonly ServiceEvent[], notes: string[]): Omit<ComparisonView, 'state'> {
  const scope = 'One of the moments is reconstructed, so only what a version holds is compared.';
  return activations.every(({ changes }) => changes)
    ? { live: chained(activations.flatMap(({ changes = [] }) => changes)), notes: [...notes, scope] }
    : {
        live: [],
        notes: [
          ...notes,
          'Not every version between the moments was read, so live is not compared. Compare the two versions instead.',
        ],
      };
}

function differencesIn({ resources }: ServiceReport): ResourceChange[] {
  return resources.map(({ key, address, differences, aheadOfState, cosmetic, ignored }) => ({
    resource: key,
    address,
    differences: [...differences, ...aheadOfState, ...cosmetic, ...ignored.flatMap((ignore) => ignore.differences)],
  }));
}

function servingNotes(before: ServiceReport, after: ServiceReport): string[] {
  const sides = [before.serving, after.serving];
  return sides.includes('yes') && sides.includes('no')
    ? ['It was serving at one of the moments, and switched off at the other.']
    : [];
}
