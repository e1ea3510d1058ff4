import type { ComparisonView, MomentView } from '../../api/history.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { skippedFields } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ResourceReport, ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { isAboutVersions } from '../../core/episode/cause.ts';
import { chained, reversed } from '../../core/episode/changes.ts';
import { isAboutState, type ResourceChange, type ServiceEvent } from '../../core/episode/event.ts';
import { explain } from '../../core/failure.ts';
import { gapsIn } from '../../core/time/ranges.ts';
import { isWithin } from '../../core/value/value.ts';
import { Refusal, refuseUnwatched } from '../refusal.ts';
import type { Deps } from '../runtime/deps.ts';
import { dropArchiveIfExposed } from '../scan/archive.ts';
import { momentOf } from './moment.ts';
import type { TimelineDeps } from './timeline.ts';

export type ComparisonDeps = TimelineDeps & Deps<'stateTracker' | 'scanTargets'>;
type ReadMoment = MomentView & { report: ServiceReport };

export async function compareMoments(
  deps: ComparisonDeps,
  service: ServiceRef,
  before: number,
  after: number,
): Promise<ComparisonView> {
  const { store } = deps;
  if (before > after) {
    const { live, state, notes } = await compareMoments(deps, service, after, before);
    return { live: reversed(live), state: reversed(state), notes };
  }
  const key = serviceKey(service);
  const first = comparable(await momentOf(deps, service, before), 'earlier');
  const last = comparable(await momentOf(deps, service, after), 'later');
  const events = await store.events.between(key, { from: 0, to: after });
  const applies = events
    .filter(isAboutState)
    .filter(({ at, seenAt = at }) => before < seenAt && seenAt <= after)
    .flatMap(({ changes = [] }) => changes);
  const notes = servingNotes(first.report, last.report);
  const state = chained(applies);

  const whyByVersion = whyNotThroughState(first) ?? whyNotThroughState(last);
  if (whyByVersion) {
    const known = (await store.observations.since(before, key)).filter(
      (one) => !one.isReconstructed || one.health !== 'unknown',
    );
    if (gapsIn({ from: before, to: after }, known).length > 0)
      notes.push('What state held is not known for all of this time.');
    const live = await throughVersions(deps, first, last, events.filter(isAboutVersions));
    notes.push(
      live
        ? `${whyByVersion}, so only what a version holds is compared.`
        : 'The version that was served at one of the moments is not known, so live is not compared.',
    );
    return { live: live ?? [], state, notes };
  }

  if (before < ((await store.cursors.get(key))?.firstSeenAt ?? after))
    notes.push(
      'Changes to state were not yet recorded at the earlier moment, so what an apply changed may be missing.',
    );
  return { ...throughState(first.report, applies, last.report, notes), state };
}

function comparable({ report, ...moment }: MomentView, which: 'earlier' | 'later'): ReadMoment {
  if (!report)
    throw new Refusal(
      'invalid',
      `The ${which} moment is in a gap, or after the latest scan. Choose one that has a read.`,
    );
  if (moment.observation?.isBetweenScans && report.serving === 'unknown')
    throw new Refusal(
      'invalid',
      `The ${which} moment lies between a change and the scan that saw it. Choose one that has a read.`,
    );
  return { ...moment, report };
}

/** Live is state plus a report's differences only where a scan compared what state held with what was served. */
export function whyNotThroughState({
  observation,
  report,
}: Pick<ReadMoment, 'observation' | 'report'>): string | undefined {
  if (observation?.isReconstructed) return 'One of the moments is known only from the CDN’s records';
  const { served, compared, setAside } = report.versions;
  if (served && setAside) return `State held ${setAside} while ${served} was served`;
  return served && compared && served !== compared
    ? `State described ${compared} while ${served} was served`
    : undefined;
}

export async function compareVersions(
  { store, stateTracker, scanTargets }: ComparisonDeps,
  service: ServiceRef,
  before: string,
  after: string,
): Promise<ComparisonView> {
  const key = serviceKey(service);
  const stateSet = stateTracker.latest ?? (await stateTracker.load());
  const { target } = (await scanTargets.ofService(stateSet, key)) ?? refuseUnwatched();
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
    const known = (await store.cursors.get(key))?.versions ?? [];
    const stranger = known.length > 0 ? [before, after].find((version) => !known.includes(version)) : undefined;
    throw stranger
      ? new Refusal('not-found', `${stranger} is not among the versions that can be compared. ${reason}`)
      : new Refusal('conflict', `The versions could not be read. ${reason}`);
  } finally {
    await dropArchiveIfExposed(store, key, target.resources);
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
  const live = chained([...reversed(differencesIn(first)), ...applies, ...differencesIn(last)]).flatMap((change) => {
    const sides = resources.get(change.resource) ?? [];
    const unread = sides.flatMap(skippedFields);
    const differences = change.differences.filter(
      ({ path }) => !unread.some((skipped) => isWithin(path, skipped.path)),
    );
    return whyNotCompared(sides) || differences.length === 0 ? [] : [{ ...change, differences }];
  });
  return { live, notes: unique([...notes, ...left]) };
}

function whyNotCompared(sides: readonly ResourceReport[]): string | undefined {
  if (sides.length < 2) return 'in no state';
  if (sides.some(({ status }) => status === 'missing')) return 'missing';
  return sides.some(({ status }) => status === 'unknown' || status === 'not-compared') ? 'not read' : undefined;
}

/** A service that is off stands for the version that it last served. The CDN is asked only if the records have a gap. */
async function throughVersions(
  deps: ComparisonDeps,
  first: ReadMoment,
  last: ReadMoment,
  switches: readonly ServiceEvent[],
): Promise<ResourceChange[] | undefined> {
  const recordedAt = ({ at }: ReadMoment): string | undefined => switches.findLast((event) => event.at <= at)?.version;
  const [before, after] = [first, last].map((moment) => {
    const { serving, versions } = moment.report;
    return serving === 'no' ? (recordedAt(moment) ?? versions.compared) : versions.served;
  });
  if (!before || !after) return undefined;
  if (before === after) return [];
  const activations = switches.filter(({ at, kind }) => at > first.at && kind !== 'deactivation');
  const isWhole =
    recordedAt(first) === before && recordedAt(last) === after && activations.every(({ changes }) => changes);
  return isWhole
    ? chained(activations.flatMap(({ changes = [] }) => changes))
    : (await compareVersions(deps, last.report, before, after)).live;
}

export function differencesIn({ resources }: ServiceReport): ResourceChange[] {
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
