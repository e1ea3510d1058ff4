import type { FleetRow, FleetView, ServiceView } from '../../api/views.ts';
import { DAY, type Range } from '../../core/clock.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { authorOf, Episode, Observation } from '../../core/episode.ts';
import { namesService } from '../../core/holding.ts';
import { notComparedCount, type Offer, type ServiceRef, serviceKey } from '../../core/report.ts';
import { worstFirst } from '../../core/severity.ts';
import { withUnseen } from '../../core/unseen.ts';
import { HEALTHS, headlinesOf, UNKNOWN_VERDICTS, verdictsOf } from '../../core/verdict.ts';
import type { StoredService } from '../../store/services.ts';
import { connectionOf } from '../connections.ts';
import { Refusal } from '../refusal.ts';
import { whyReadOnly } from '../repair/permission.ts';
import { scanView } from '../scan/pace.ts';
import { unmanagedIn } from '../scan/survey.ts';
import { believedStates, faultsOf } from '../states/estate.ts';
import { unconnected } from './unconnected.ts';
import type { Viewpoint } from './viewpoint.ts';

export async function fleetView(viewpoint: Viewpoint): Promise<FleetView> {
  const { store, scanner, connections, estate = { sources: [], states: [] }, now } = viewpoint;
  const observations = groupBy(await store.observations.since(now - DAY), ({ service }) => service);
  const episodes = groupBy(await store.episodes.since(now - DAY), ({ service }) => service);
  const services = (await store.services.all()).map((service) => {
    const key = serviceKey(service.report);
    const recent = episodes.get(key) ?? [];
    const open = recent.filter(({ endedAt }) => endedAt === undefined);
    return rowOf(service, open, withUnseen(observations.get(key) ?? [], recent), viewpoint);
  });
  const paces = connections.map((connection) => scanner.paceOf(connection));
  const states = believedStates(estate);
  const unsupported = groupBy(
    states.flatMap(({ content }) => content.unsupported),
    ({ type }) => type,
  );
  const failing = connections.flatMap((connection) => {
    const message = scanner.paceOf(connection).last?.fault;
    return message ? [{ connection, message }] : [];
  });
  const connectionFaults = failing.map(({ connection: { name }, message }) => ({
    scope: 'connection' as const,
    name,
    message,
  }));
  return {
    now,
    scan: scanView(paces),
    services: services.sort(mostUrgentFirst),
    stateNames: states.map(({ name }) => name),
    faults: [...faultsOf(estate), ...connectionFaults],
    unconnected: failing.flatMap(({ connection, message }) => unconnected(connection, message, services)),
    unmanaged: unmanagedIn(
      paces.flatMap(({ last }) => last ?? []),
      new Set(services.map(serviceKey)),
    ),
    unsupported: [...unsupported]
      .map(([type, { length }]) => ({ type, count: length }))
      .sort((a, b) => a.type.localeCompare(b.type)),
    approvals: (await store.repairs.requested()).flatMap(({ id, service, plan, request }) =>
      request ? [{ repair: id, service, title: plan.title, by: request.by, at: request.at }] : [],
    ),
    storeFault: viewpoint.storeFault,
  };
}

export async function serviceView(ref: ServiceRef, { from, to }: Range, viewpoint: Viewpoint): Promise<ServiceView> {
  const { store, now } = viewpoint;
  const key = serviceKey(ref);
  const service = await store.services.get(key);
  if (!service) throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
  const episodes = await store.episodes.since(from, key);
  const observations = await store.observations.since(from, key);
  return {
    now,
    from,
    to,
    ...standingOf(service, viewpoint),
    report: service.report,
    episodes: Episode.array().parse(
      episodes.filter(({ openedAt, endedAt }) => openedAt <= to || endedAt === undefined),
    ),
    observations: Observation.array().parse(
      withUnseen(observations, episodes).filter((observation) => observation.from <= to),
    ),
    repairs: await store.repairs.confirmedSince(from, key),
    events: await store.events.between(key, { from, to }),
    history: await viewpoint.historian.statusOf(ref),
    holds: (await store.holds.inForce()).filter((hold) => namesService(hold, service.report)),
    standby: (await store.standby.all()).get(key),
  };
}

type Standing = Pick<
  FleetRow,
  'verdicts' | 'unknownReason' | 'checkedAt' | 'isStale' | 'lastGoodAt' | 'readOnlyReason'
>;

export function standingOf(
  { report, checkedAt, lastGoodAt }: StoredService,
  { scanner, connections, estate, policy, now }: Viewpoint,
): Standing {
  const connection = connectionOf(connections, report);
  const standing = {
    checkedAt,
    lastGoodAt,
    readOnlyReason: connection && whyReadOnly(report, connection, estate?.states ?? [], policy),
  };
  if (!connection || now - checkedAt > scanner.paceOf(connection).staleAfterMs) {
    return {
      ...standing,
      isStale: true,
      verdicts: UNKNOWN_VERDICTS,
      unknownReason: 'Its last scan is too old to trust.',
    };
  }
  const verdicts = verdictsOf(report);
  const unread = report.resources.find(({ status }) => status === 'unknown');
  const uncompared = verdicts.matchesState === 'unknown' ? report.resources[0] : undefined;
  return { ...standing, verdicts, unknownReason: (unread ?? uncompared)?.reason };
}

function rowOf(service: StoredService, open: Episode[], observations: Observation[], viewpoint: Viewpoint): FleetRow {
  const { provider, id, name, kind, hostnames, versions, connection, labels, isStandby, resources, offers } =
    service.report;
  const headlines = headlinesOf(service.report);
  const held = new Set(open.filter(({ hold }) => hold).map(({ subject }) => subject));
  const pressing = headlines.find(
    ({ subject, severity }) => !held.has(subject) && (severity !== 'info' || held.size === 0),
  );
  const worst = pressing ?? headlines[0];
  const offerFor = (subject: string): Offer | undefined => offers.find(({ resolves }) => resolves.includes(subject));
  const episode = open.find(({ subject }) => subject === worst?.subject);
  const since = worst?.since ?? episode?.cause?.at ?? episode?.openedAt;
  return {
    ...{ provider, id, name, kind, hostnames, versions, connection, labels, isStandby },
    ...standingOf(service, viewpoint),
    // The service's own resource comes first, as the one to name it by.
    addresses: [...resources].sort((a, b) => Number(b.id === id) - Number(a.id === id)).map(({ address }) => address),
    stateNames: unique(resources.map(({ stateName }) => stateName)),
    headline: worst && { ...worst, since, by: (episode && authorOf(episode)) ?? worst.by },
    episode: episode && {
      openedAt: episode.openedAt,
      lastSeenAt: episode.lastSeenAt,
      regressedFrom: episode.regressedFrom,
      cause: episode.cause,
    },
    // What one repair mends is one problem.
    problemCount: unique(headlines.map(({ subject }) => offerFor(subject) ?? subject)).length,
    severities: unique(headlines.map(({ severity }) => severity)),
    offer: worst && offerFor(worst.subject),
    notComparedCount: notComparedCount(service.report),
    ignoredCount: resources.reduce((sum, { ignored }) => sum + ignored.length, 0),
    heldCount: held.size,
    isHeld: held.size > 0 && !pressing,
    observations: Observation.array().parse(observations),
  };
}

/** Drifted and flagged services are equally urgent, and are ordered by their worst problem. Held ones come last of the troubled. */
function mostUrgentFirst(a: FleetRow, b: FleetRow): number {
  const rank = ({ verdicts: { health }, isHeld }: FleetRow): number =>
    isHeld && health !== 'unknown'
      ? HEALTHS.indexOf('in-sync') - 0.5
      : HEALTHS.indexOf(health === 'flagged' ? 'drifted' : health);
  const worst = ({ headline }: FleetRow): Parameters<typeof worstFirst>[0] => headline ?? { severity: 'info' };
  return rank(a) - rank(b) || worstFirst(worst(a), worst(b)) || a.name.localeCompare(b.name);
}
