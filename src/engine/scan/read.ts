// Step 1, read: asks a CDN, and stores nothing. The server's scans of a whole account are scheduled in schedule/.

import PQueue from 'p-queue';
import { groupBy } from '../../core/collections.ts';
import { withChoices, withoutHiddenChoices } from '../../core/diff/choices.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { Unmanaged } from '../../core/diff/report.ts';
import type { Priority } from '../../http/budget.ts';
import type { AccountScan, Assessment, Inventory } from '../../providers/provider.ts';
import { timeSlices } from '../runtime/event-loop.ts';
import type { Target } from '../targets/targets.ts';
import { compare } from './compare.ts';
import type { Connection } from './connections.ts';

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
  const giveWay = timeSlices();
  const assess = async (target: Target): Promise<Unmanaged[]> => {
    await giveWay();
    const found = await scan?.assess(target);
    const compared = compare(target, found);
    await onAssessed(target, { ...compared, report: withoutHiddenChoices(withChoices(compared.report)) });
    return found?.unmanaged ?? [];
  };
  const assessAll = (some: Target[]): Promise<Unmanaged[][]> =>
    new PQueue({ concurrency: PARALLEL_SERVICES }).addAll(some.map((target) => () => assess(target)));
  const byFamily = groupBy(targets, (target) => scan?.familyOf?.(target) ?? '');
  const [{ inventory, fault }, ...inside] = await Promise.all([
    inventoryOf(connection, scan),
    ...[...byFamily.values()].map(assessAll),
  ]);
  return { inventory: [...inventory, ...inside.flat(2)], fault };
}

export async function inventoryOf({ fault }: Connection, scan: AccountScan | undefined): Promise<Inventory> {
  return scan ? scan.list() : { inventory: [], fault };
}

/** Two connections may be the same account, so each object is listed once. */
export function unmanagedIn(inventories: readonly Inventory[], managedKeys: ReadonlySet<string>): Unmanaged[] {
  const byKey = new Map(inventories.flatMap(({ inventory }) => inventory).map((item) => [serviceKey(item), item]));
  const unmanaged = [...byKey.values()].filter((item) => !managedKeys.has(serviceKey(item)));
  return unmanaged.sort((a, b) => a.name.localeCompare(b.name));
}
