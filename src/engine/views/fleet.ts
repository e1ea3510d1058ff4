import type { FleetView } from '../../api/views.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/report.ts';
import { isHalted } from '../../core/repair/repair.ts';
import { unmanagedIn } from '../scan/scan-account.ts';
import { scanView } from '../scan/scan-status.ts';
import { believedStates, faultsOf } from '../states/state-set.ts';
import type { FleetRowCache } from './fleet-row-cache.ts';
import { unconnected } from './unconnected.ts';
import type { ViewContext } from './view-context.ts';

export async function fleetView(rowCache: FleetRowCache, viewContext: ViewContext): Promise<FleetView> {
  const { store, scanner, connections, stateSet = { sources: [], states: [] }, now } = viewContext;
  const services = await rowCache.rows(viewContext);
  const waiting = await store.repairs.inStatus('requested', 'paused', 'interrupted');
  const scanStatuses = connections.map((connection) => scanner.scanStatusOf(connection));
  const states = believedStates(stateSet);
  const unsupported = groupBy(
    states.flatMap(({ content }) => content.unsupported),
    ({ type }) => type,
  );
  const failing = connections.flatMap((connection) => {
    const message = scanner.scanStatusOf(connection).last?.fault;
    return message ? [{ connection, message }] : [];
  });
  const connectionFaults = failing.map(({ connection: { name }, message }) => ({
    scope: 'connection' as const,
    name,
    message,
  }));
  return {
    now,
    scan: scanView(scanStatuses),
    services,
    stateNames: states.map(({ name }) => name),
    faults: [...faultsOf(stateSet), ...connectionFaults],
    unconnected: failing.flatMap(({ connection, message }) => unconnected(connection, message, services)),
    unmanaged: unmanagedIn(
      scanStatuses.flatMap(({ last }) => last ?? []),
      new Set(services.map(serviceKey)),
    ),
    unsupported: [...unsupported]
      .map(([type, { length }]) => ({ type, count: length }))
      .sort((a, b) => a.type.localeCompare(b.type)),
    halted: waiting.filter(isHalted).map(({ id, service, status }) => ({ repair: id, service, status })),
    approvals: waiting.flatMap(({ id, service, status, plan, request }) =>
      status === 'requested' && request
        ? [{ repair: id, service, title: plan.title, by: request.by, at: request.at }]
        : [],
    ),
    storeFault: viewContext.storeFault,
  };
}
