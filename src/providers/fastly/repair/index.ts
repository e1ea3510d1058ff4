import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Repairable, RepairDriver } from '../../kit/repair/driver.ts';
import type { ManagedService } from '../../provider.ts';
import { poolsOf } from '../compare/pools.ts';
import { activeVersion } from '../read/versions.ts';
import { activations } from './activate.ts';
import { membershipFixes } from './membership.ts';
import { renaming } from './rename.ts';
import { restoreOf } from './restore.ts';
import type { SettledService } from './settled.ts';
import { reverse, type VersionHistory } from './undo.ts';

export interface Read {
  service: ManagedService;
  history: VersionHistory;
  /** Where a state holds the service itself, under this key. */
  main?: Omit<SettledService, 'name' | 'report' | 'held' | 'resources'> & { key: string };
}

export const REPAIR: RepairDriver<Read> = {
  list(read, serviceReport): Repairable {
    const settled = settledService(read, serviceReport);
    return {
      actions: settled && [...activations(settled), ...membershipFixes(settled), ...renaming(settled)],
      restores: settled ? [restoreOf(settled)] : [],
    };
  },
  reverse: ({ history }, _, repair) => reverse(repair, history),
};

export function poolsIn(read: Read, serviceReport: ServiceReport): ServiceReport['pools'] {
  const settled = settledService(read, serviceReport);
  if (!settled?.content || settled.report.status === 'unknown') return undefined;
  // State describes the compared version, so beside any other it would show a drift that is none.
  if ((activeVersion(settled.live) ?? settled.lastServed?.version) !== settled.compared) return undefined;
  const pools = poolsOf(settled.state, settled.content, settled.report);
  return pools.length > 0 ? pools : undefined;
}

function settledService(
  { service, main }: Read,
  { name, resources, held = [] }: ServiceReport,
): SettledService | undefined {
  const report = resources.find(({ key }) => key === main?.key);
  return main && report && { ...main, name, held, report, resources: service.resources };
}
