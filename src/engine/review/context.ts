// What a review knows beside the plan. Each part may be missing, and the review then says what it skipped.

import type { ServiceView } from '../../api/views.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { authorOf } from '../../core/episode/episode.ts';
import type { Hold } from '../../core/episode/hold.ts';
import { type Place, placesOf } from '../../core/repair/off-limits.ts';
import type { Skipped } from '../../core/review/hazard.ts';
import type { Caveat, Plan } from '../../core/review/plan.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Liveness, Provider } from '../../providers/provider.ts';
import type { Connection } from '../scan/connections.ts';
import { isPlan } from '../states/resources.ts';
import { believedStates, faultsOf, type StateSet } from '../states/state-set.ts';
import { servicesIn } from './submission.ts';

const NOT_READABLE = 'It could not be read.';
const TOO_OLD = "The dashboard's last scan of it is too old to trust.";

/** A value that was changed on the CDN, and not by the code. */
export interface OutsideChange {
  /** The resource's key. */
  resource: string;
  difference: Difference;
  by?: string;
  /** A refresh has copied it into state, so no plan shows it as drift. */
  isAbsorbed?: boolean;
}

export type HeldPlace = Place & Pick<Hold, 'owner' | 'reason'>;

/** One service as it is now. */
export interface LiveService {
  live: Liveness;
  /** Why some or all of it could not be read, although there are credentials. */
  failure?: string;
  outside: OutsideChange[];
  /** Absent where no dashboard was asked. */
  held?: HeldPlace[];
}

export interface KnownState {
  name: string;
  resources: readonly Resource[];
  /** What it also holds, while another state is the one that counts for it. */
  copies?: readonly Resource[];
  /** Of a dashboard's state, which the dashboard has held against the plan. */
  stale?: readonly Caveat[];
}

export interface ReviewContext {
  states: readonly KnownState[];
  /** By the service's key. */
  liveServices: ReadonlyMap<string, LiveService>;
  /** What could not be found out, such as a source that did not answer. */
  gaps: readonly Skipped[];
  connections: readonly Connection[];
}

export function unread(unavailable: string): LiveService {
  return { live: { unavailable }, outside: [] };
}

/** Nobody can have placed a hold on it. */
const UNWATCHED: LiveService = { ...unread('The dashboard does not watch this service.'), held: [] };

/** Other plans are no measure for this one, and neither is a copy of a state. */
export function knownStates(stateSet: StateSet): Pick<ReviewContext, 'states' | 'gaps'> {
  // Of several claims on a resource, the first is the one that is compared.
  const claims = stateSet.ownership?.groups.flat().reverse();
  const owners = claims && new Map(claims.map(({ key, stateName }) => [key, stateName]));
  const isCopy = ({ key, stateName }: Resource): boolean => owners !== undefined && owners.get(key) !== stateName;
  return {
    states: believedStates(stateSet)
      .filter(({ content }) => !isPlan(content))
      .map(({ name, content: { resources } }) => ({
        name,
        resources: resources.filter((one) => !isCopy(one)),
        copies: resources.filter(isCopy),
      })),
    gaps: faultsOf(stateSet).map(({ name, message }) => ({ check: `A comparison with ${name}`, reason: message })),
  };
}

/** `faults` are about what a plan or a state hides, for which no CDN is to blame. */
export function livenessOf(
  report: ServiceReport,
  providers: readonly Provider[],
  faults: ReadonlySet<string | undefined> = new Set(),
): Pick<LiveService, 'live' | 'failure'> {
  const unknown = report.resources.filter(({ status }) => status === 'unknown');
  const reasons = [...unknown.map(({ reason = NOT_READABLE }) => reason), ...(report.unread ?? [])];
  if (report.serving === 'unknown' && reasons.length === 0) reasons.push(NOT_READABLE);
  const isUnread = report.serving === 'unknown' || unknown.length === report.resources.length;
  const rules = providers.find(({ name }) => name === report.provider)?.review;
  return {
    live: isUnread ? { unavailable: reasons[0] ?? NOT_READABLE } : { report },
    failure: reasons.find((reason) => !faults.has(reason) && !rules?.noCredentials.test(reason)),
  };
}

/** Asks a dashboard about each of the plan's services. `viewOf` answers undefined for one that it does not watch. */
export async function watchedServices(
  plan: Plan,
  providers: readonly Provider[],
  viewOf: (service: ServiceRef) => Promise<ServiceView | undefined>,
): Promise<Map<string, LiveService>> {
  const watched = new Map<string, LiveService>();
  for (const service of servicesIn(plan, providers).values()) {
    if (watched.has(serviceKey(service))) continue;
    const view = await viewOf(service);
    watched.set(serviceKey(service), view ? watchedService(view, providers) : UNWATCHED);
  }
  return watched;
}

/** What a dashboard knows: its episodes have authors and holds, and outlive a refresh. */
function watchedService(view: ServiceView, providers: readonly Provider[]): LiveService {
  const { report, holds, isStale } = view;
  const open = view.episodes.filter(({ endedAt }) => endedAt === undefined);
  const drifted = open.flatMap((episode): OutsideChange[] => {
    const { resource, problem, absorbed, absorbedAt } = episode;
    if (problem.type !== 'difference') return [];
    const isAbsorbed = absorbedAt !== undefined;
    return [{ resource, difference: (isAbsorbed && absorbed) || problem, by: authorOf(episode), isAbsorbed }];
  });
  const repaired = report.resources.flatMap(({ key, aheadOfState }) =>
    aheadOfState.map((difference) => ({ resource: key, difference, by: 'a repair' })),
  );
  const held = open.flatMap(({ resource, problem, hold: id }) => {
    const hold = holds.find((one) => one.id === id);
    return hold
      ? placesOf(resource, problem).map((place) => ({ ...place, owner: hold.owner, reason: hold.reason }))
      : [];
  });
  const read = livenessOf(report, providers);
  // Why the last scan failed says more than its age does.
  const current = isStale && read.live.report ? { live: { unavailable: TOO_OLD }, failure: TOO_OLD } : read;
  return { ...current, outside: [...drifted, ...repaired], held };
}
