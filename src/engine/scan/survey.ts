// One look at one account. It stores nothing, so `driftline check` and the dashboard's scans share it.

import { serviceKey, type Unmanaged, unknownService } from '../../core/report.ts';
import { withUnapplied } from '../../core/unapplied.ts';
import type { Priority } from '../../gateway/budget.ts';
import type { Assessment } from '../../providers/provider.ts';
import type { Connection } from '../connections.ts';
import { timeSlices } from '../event-loop.ts';
import { asStandby } from '../policy.ts';
import type { Target } from './targets.ts';

const PARALLEL_SERVICES = 4;

export interface Survey {
  /** Everything in the account, managed or not. */
  inventory: Unmanaged[];
  /** Why the inventory is incomplete. */
  fault?: string;
}

/** Called as each service is done, so that results show while a large account is still being read. */
type OnAssessed = (target: Target, assessment: Assessment) => Promise<void> | void;

export async function survey(
  connection: Connection,
  targets: readonly Target[],
  priority: Priority,
  onAssessed: OnAssessed,
  signal?: AbortSignal,
): Promise<Survey> {
  const scan = await connection.account?.scan(targets, priority);
  const inventory = scan?.inventory ?? [];
  const off = new Set(inventory.filter(({ serving }) => serving === 'no').map(serviceKey));
  const outagesFirst = targets.toSorted((a, b) => Number(off.has(serviceKey(b))) - Number(off.has(serviceKey(a))));
  const inside = new Map<Target, Unmanaged[]>();
  const giveWay = timeSlices();
  const waiting = outagesFirst.values();
  const work = async (): Promise<void> => {
    for (const target of waiting) {
      await giveWay();
      const found = signal?.aborted ? undefined : await scan?.assess(target);
      // Once it is told to stop, another replica may be scanning the same account.
      if (signal?.aborted) return;
      if (found?.unmanaged) inside.set(target, found.unmanaged);
      await onAssessed(target, completed(target, found));
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: PARALLEL_SERVICES }, work));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return {
    inventory: [...inventory, ...targets.flatMap((target) => inside.get(target) ?? [])],
    fault: connection.fault ?? scan?.fault,
  };
}

export async function assessOne(target: Target, priority: Priority, fleet: readonly Target[]): Promise<Assessment> {
  return completed(
    target,
    await target.connection.account?.assess(
      target,
      priority,
      fleet.filter(({ connection }) => connection === target.connection),
    ),
  );
}

/** Two connections may be the same account, so each object is listed once. */
export function unmanagedIn(surveys: readonly Survey[], managedKeys: ReadonlySet<string>): Unmanaged[] {
  const unmanaged = surveys.flatMap(({ inventory }) => inventory.filter((item) => !managedKeys.has(serviceKey(item))));
  return [...new Map(unmanaged.map((item) => [serviceKey(item), item])).values()].sort((a, b) =>
    a.name.localeCompare(b.name),
  );
}

/** Adds what the states and the configuration say to what the provider found, if there was one to ask. */
function completed(target: Target, found: Assessment | undefined): Assessment {
  const { connection, resources, rivalClaims, labelling } = target;
  const read =
    found?.report ??
    unknownService({ ...target, ...connection.provider.describe(target) }, resources, connection.fault ?? '');
  const notes = [
    ...read.notes,
    ...resources.flatMap(({ address, notes }) => notes.map((note) => `${address}: ${note}`)),
  ];
  const check = found?.versionCheck;
  const judged = read.resources.map((one) =>
    one.key === check?.resource ? withUnapplied(one, check.differences) : one,
  );
  const assessment = {
    ...found,
    report: {
      ...read,
      connection: connection.name,
      ...labelling,
      notes,
      resources: [...judged, ...rivalClaims],
    },
  };
  return target.isStandby ? asStandby(assessment) : assessment;
}
