// One look at the CDNs. It stores nothing, so `driftline check` and the dashboard's scans share it.
import PQueue from 'p-queue';
import type { Fault } from '../api/views.ts';
import { serviceKey, type Unmanaged, unknownService } from '../core/report.ts';
import type { Priority } from '../gateway/budget.ts';
import type { Assessment } from '../providers/provider.ts';
import type { Connection } from './connections.ts';
import type { Target } from './targets.ts';

const PARALLEL_SERVICES = 4;

export interface Survey {
  /** Everything in the accounts that were listed, managed or not. */
  inventory: Unmanaged[];
  /** By provider: why its inventory is incomplete. */
  faults: Map<string, Fault>;
}

interface Surveying {
  connections: readonly Connection[];
  targets: readonly Target[];
  priority: Priority;
  /** Called as each service is done, so that results show while a large account is still being read. */
  onAssessed(target: Target, assessment: Assessment): Promise<void> | void;
}

export async function survey({ connections, targets, priority, onAssessed }: Surveying): Promise<Survey> {
  const result: Survey = { inventory: [], faults: new Map() };
  await Promise.all(
    connections.map(async (connection) => {
      const { name, label } = connection.provider;
      const own = targets.filter((target) => target.connection === connection);
      const scan = await connection.account?.scan(own, priority);
      const fault = connection.account ? scan?.fault : connection.fault;
      if (fault) result.faults.set(name, { scope: 'connection', name: label, message: fault });
      result.inventory.push(...(scan?.inventory ?? []));

      const off = new Set(scan?.inventory.filter(({ serving }) => serving === 'no').map(serviceKey));
      const outagesFirst = own.toSorted((a, b) => Number(off.has(serviceKey(b))) - Number(off.has(serviceKey(a))));
      await new PQueue({ concurrency: PARALLEL_SERVICES }).addAll(
        outagesFirst.map(
          (target) => async () =>
            onAssessed(target, withRivals(target, scan ? await scan.assess(target) : unconnected(target))),
        ),
      );
    }),
  );
  return result;
}

export async function assessOne(target: Target, priority: Priority): Promise<Assessment> {
  return withRivals(target, (await target.connection.account?.assess(target, priority)) ?? unconnected(target));
}

export function unmanagedIn({ inventory }: Survey, managedKeys: ReadonlySet<string>): Unmanaged[] {
  return inventory.filter((item) => !managedKeys.has(serviceKey(item))).sort((a, b) => a.name.localeCompare(b.name));
}

function unconnected(target: Target): Assessment {
  const { connection, resources } = target;
  const reason = connection.account ? '' : connection.fault;
  return {
    report: unknownService({ ...target, ...connection.provider.describe(target) }, resources, reason),
  };
}

function withRivals({ rivalClaims }: Target, assessment: Assessment): Assessment {
  const { report } = assessment;
  return { ...assessment, report: { ...report, resources: [...report.resources, ...rivalClaims] } };
}
