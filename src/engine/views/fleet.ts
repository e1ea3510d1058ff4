import type { FleetRow, FleetView } from '../../api/views.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { isHalted, type Repair } from '../../core/repair/repair.ts';
import type { Inventory } from '../../providers/provider.ts';
import type { Connection } from '../scan/connections.ts';
import { unmanagedIn } from '../scan/read.ts';
import { scanView } from '../schedule/scan-status.ts';
import { believedStates, faultsOf, type StateSet } from '../states/state-set.ts';
import { unconnected } from './unconnected.ts';

/** What stands around the rows. `waiting` has the repairs that wait for a person. */
export function fleetView(
  services: FleetRow[],
  waiting: readonly Repair[],
  connections: readonly Connection[],
  stateSet: StateSet = { sources: [], states: [] },
): Omit<FleetView, 'now' | 'coverage'> {
  const scanStatuses = connections.map(({ scanStatus }) => scanStatus);
  const states = believedStates(stateSet);
  const unsupported = groupBy(
    states.flatMap(({ content }) => content.unsupported),
    ({ type }) => type,
  );
  const failing = connections.flatMap((connection) => {
    const message = connection.scanStatus.last?.fault;
    return message ? [{ connection, fault: { scope: 'connection' as const, name: connection.name, message } }] : [];
  });
  return {
    scan: scanView(scanStatuses),
    services,
    stateNames: states.map(({ name }) => name),
    faults: [...faultsOf(stateSet), ...failing.map(({ fault }) => fault)],
    unconnected: failing.flatMap(({ connection, fault }) => unconnected(connection, fault.message, services)),
    unmanaged: unmanagedIn(inventoriesOf(connections), new Set(services.map(serviceKey))),
    unsupported: [...unsupported]
      .map(([type, { length }]) => ({ type, count: length }))
      .sort((a, b) => a.type.localeCompare(b.type)),
    halted: waiting.filter(isHalted).map(({ id, service, status }) => ({ repair: id, service, status })),
    approvals: waiting.flatMap(({ id, service, status, plan, request }) =>
      status === 'requested' && request
        ? [{ repair: id, service, title: plan.title, by: request.by, at: request.at }]
        : [],
    ),
  };
}

export function inventoriesOf(connections: readonly Connection[]): Inventory[] {
  return connections.flatMap(({ scanStatus }) => scanStatus.last ?? []);
}
