// One look at one account, with nothing stored.

import PQueue from 'p-queue';
import { withHostnames } from '../../core/diff/hostnames.ts';
import { serviceKey, type Unmanaged, unknownService } from '../../core/diff/report.ts';
import { withUnapplied } from '../../core/diff/unapplied.ts';
import { withUnknownAttributes } from '../../core/value/unknown-attributes.ts';
import type { Priority } from '../../http/budget.ts';
import type { AccountScan, Assessment, Inventory } from '../../providers/provider.ts';
import { asStandby } from '../access/policy.ts';
import { timeSlices } from '../runtime/event-loop.ts';
import type { Connection } from './connections.ts';
import type { Target } from './targets.ts';

const PARALLEL_SERVICES = 4;

/** Called as each service is done, so that results show while a large account is still being read. */
type OnAssessed = (target: Target, assessment: Assessment) => Promise<void> | void;

export async function scanAccount(
  connection: Connection,
  targets: readonly Target[],
  priority: Priority,
  onAssessed: OnAssessed,
): Promise<Inventory> {
  const scan = connection.account?.scan(targets, priority);
  const { inventory, fault } = await inventoryOf(connection, scan);
  const giveWay = timeSlices();
  const assess = async (target: Target): Promise<Unmanaged[]> => {
    await giveWay();
    const found = await scan?.assess(target);
    await onAssessed(target, completed(target, found));
    return found?.unmanaged ?? [];
  };
  const queue = new PQueue({ concurrency: PARALLEL_SERVICES });
  const inside = await queue.addAll(targets.map((target) => () => assess(target)));
  return { inventory: [...inventory, ...inside.flat()], fault };
}

export async function inventoryOf({ fault }: Connection, scan: AccountScan | undefined): Promise<Inventory> {
  return scan ? scan.list() : { inventory: [], fault };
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
export function unmanagedIn(surveys: readonly Inventory[], managedKeys: ReadonlySet<string>): Unmanaged[] {
  const unmanaged = surveys.flatMap(({ inventory }) => inventory.filter((item) => !managedKeys.has(serviceKey(item))));
  return [...new Map(unmanaged.map((item) => [serviceKey(item), item])).values()].sort((a, b) =>
    a.name.localeCompare(b.name),
  );
}

/** Adds what the states and the configuration say to what the provider found, if there was one to ask. */
export function completed(target: Target, found: Assessment | undefined): Assessment {
  const { connection, resources, rivalClaims, labelling } = target;
  const read =
    found?.report ??
    unknownService({ ...target, ...connection.provider.describe(target) }, resources, connection.fault ?? '');
  const notes = [
    ...read.notes,
    ...resources.flatMap(({ address, notes }) => notes.map((note) => `${address}: ${note}`)),
  ];
  const check = found?.versionCheck;
  const unknownIn = new Map(resources.map(({ key, unknownAttributes }) => [key, unknownAttributes]));
  const judged = read.resources
    .map((one) => (one.key === check?.resource ? withUnapplied(one, check.differences) : one))
    .map((one) => {
      const unknown = one.status === 'missing' ? undefined : unknownIn.get(one.key);
      return unknown ? { ...one, notCompared: withUnknownAttributes(one.notCompared, unknown) } : one;
    });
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
  const result = target.isStandby ? asStandby(assessment) : assessment;
  return { ...result, report: withHostnames(result.report, found?.hostnames, resources) };
}
