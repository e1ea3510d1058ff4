import type { Belonging } from '../../core/belonging/belonging.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { isUnreadSinceUpgrade } from '../../core/episode/first-checks.ts';
import { isReported } from '../../core/reported/reported.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { labelsOf, type Policy } from '../access/policy.ts';
import { type Connection, connectionOf } from '../scan/connections.ts';
import type { StateSet } from '../states/state-set.ts';
import { TOO_OLD } from '../views/service-status.ts';

/** A service that Driftline cannot see, or a state, source or connection whose services it has never seen. */
export interface Unknown {
  key: string;
  /** The connection or source at fault. */
  scope: 'connection' | 'source';
  name: string;
  reason: string;
  since: number;
  /** A read has failed since Driftline started. */
  isConfirmed?: boolean;
  service?: string;
  isShared?: boolean;
  /** The release before an upgrade did not read it either, so nothing has been lost. */
  isInherited?: boolean;
  /** Absent when they cannot be known, and then every channel hears of it. */
  labels?: readonly string[];
}

/** How long a start may take to find out whether what was unknown before it still is. */
const FIRST_LOOK_MS = 90 * SECOND;

export interface Watching {
  connections: readonly Connection[];
  policy: Policy;
  stateSet?: StateSet;
  belonging: Belonging;
  /** When Driftline started. */
  startedAt: number;
  now: number;
}

/** Times how long each thing has been unknown, across restarts. A wait never begins while Driftline is stopped. */
export async function unknownsIn(store: Store, stored: StoredService[], watching: Watching): Promise<Unknown[]> {
  const { stateSet, startedAt, now } = watching;
  const services = stored.filter(({ report }) => !isReported(report));
  const before = await store.cursors.unknownSince();
  const unknowns = [
    ...services.flatMap((service) => unknownService(service, watching) ?? []),
    ...stored.flatMap((service) => unknownToPlans(service, watching) ?? []),
    ...unreadStates(services, watching),
    ...hungFirstScans(services, watching),
  ].map((one) => ({ ...one, since: Math.min(before.get(one.key) ?? Math.max(one.since, startedAt), now) }));

  // Until the states have been read, those that were at fault are not among them.
  const after = new Map([...(stateSet ? [] : before), ...unknowns.map(({ key, since }) => [key, since] as const)]);
  if (after.size !== before.size || [...after].some(([key, since]) => before.get(key) !== since))
    await store.cursors.saveUnknownSince(after);

  const isEarly = now - startedAt < FIRST_LOOK_MS;
  return unknowns.map((one) => (isEarly && !one.isConfirmed ? { ...one, since: startedAt } : one));
}

function unknownService(
  stored: StoredService,
  { connections, stateSet, belonging, startedAt, now }: Watching,
): Unknown | undefined {
  const { report, checkedAt } = stored;
  const connection = connectionOf(connections, report);
  const labels = [...(report.labels ?? []), ...belonging.labelsServed(report)];
  const about = { key: serviceKey(report), service: report.name, labels, isShared: report.isShared };
  const ofConnection = { ...about, scope: 'connection' as const, name: connection?.name ?? report.provider };
  const unread = report.resources.find(({ status }) => status === 'unknown');
  if (unread) {
    const state = stateSet?.states.find(({ name, fault }) => fault && name === unread.stateName);
    const cause = {
      reason: unread.reason ?? 'It could not be read.',
      since: checkedAt,
      isConfirmed: checkedAt >= startedAt,
    };
    if (state) return { ...about, ...cause, scope: 'source', name: state.source };
    return { ...ofConnection, ...cause, isInherited: isUnreadSinceUpgrade(stored) };
  }
  const staleAt = checkedAt + (connection?.scanStatus.staleAfterMs ?? 0);
  return now > staleAt ? { ...ofConnection, reason: TOO_OLD, since: staleAt } : undefined;
}

/** A pipeline may push a plan only now and then. Whoever says how old is too old expects them. */
function unknownToPlans({ report }: StoredService, { policy, now }: Watching): Unknown | undefined {
  if (!isReported(report) || policy.plans?.staleAfterMs === undefined) return undefined;
  const reason = report.resources.find(({ status }) => status === 'unknown')?.reason;
  const about = { key: serviceKey(report), service: report.name, labels: report.labels ?? [] };
  return reason ? { ...about, scope: 'source', name: 'plans', reason, since: now, isConfirmed: true } : undefined;
}

function unreadStates(services: readonly StoredService[], { stateSet, policy, now }: Watching): Unknown[] {
  const { sources = [], states = [] } = stateSet ?? {};
  const withServices = new Set(services.flatMap(({ report }) => report.resources.map(({ stateName }) => stateName)));
  const common = { scope: 'source' as const, since: now, isConfirmed: true };
  return [
    ...sources.flatMap(({ name, fault }) =>
      fault && !states.some(({ source }) => source === name)
        ? [{ ...common, key: `source:${name}`, name, reason: fault }]
        : [],
    ),
    // One that was emptied or has vanished, and has no service left, was destroyed on purpose.
    ...states.flatMap(({ name, source, fault, condition }) => {
      if (!fault || condition || withServices.has(name)) return [];
      const labels = labelsOf(policy, [name]);
      return [{ ...common, key: `state:${name}`, name: source, reason: `${name}: ${fault}`, labels }];
    }),
  ];
}

function hungFirstScans(services: readonly StoredService[], { connections, now }: Watching): Unknown[] {
  const withServices = new Set(services.map(({ report }) => connectionOf(connections, report)));
  // One that nobody configured is worth naming only while there is nothing else to go by.
  return connections
    .filter(({ isImplied }) => !isImplied || services.length === 0)
    .filter((connection) => connection.account && !withServices.has(connection) && !connection.scanStatus.last)
    .map(({ name }) => ({
      key: `connection:${name}`,
      scope: 'connection',
      name,
      reason: 'Its first scan has not ended.',
      since: now,
    }));
}
