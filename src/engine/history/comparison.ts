import type { ComparisonView } from '../../api/history.ts';
import { isAboutVersions } from '../../core/cause.ts';
import { chained, reversed } from '../../core/changes.ts';
import type { ResourceChange, ServiceEvent } from '../../core/event.ts';
import { explain } from '../../core/failure.ts';
import { gapsIn } from '../../core/ranges.ts';
import { type ServiceRef, type ServiceReport, serviceKey } from '../../core/report.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';
import type { Target } from '../scan/targets.ts';
import { momentOf } from './moment.ts';
import { isAboutState } from './state-changes.ts';

/** Live is state plus its differences. So: back from live to state, on through each apply, and from there to live. */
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
      `The ${first.report ? 'later' : 'earlier'} moment is in a gap. Choose one that has a read.`,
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

  const unread = [...first.report.resources, ...last.report.resources].filter(
    ({ status }) => status !== 'in-sync' && status !== 'drifted',
  );
  const live = chained([...reversed(differencesIn(first.report)), ...applies, ...differencesIn(last.report)]);
  for (const [address, status] of new Map(unread.map(({ address, status }) => [address, status]))) {
    notes.push(
      `${address} was ${status === 'missing' ? 'missing' : 'not read'} at one of the moments, so its live values are not compared.`,
    );
  }
  return { live: live.filter(({ resource }) => !unread.some(({ key }) => key === resource)), state, notes };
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
