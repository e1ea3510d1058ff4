import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Repairable, RepairDriver } from '../../kit/repair/driver.ts';
import { poolsOf } from '../compare/pools.ts';
import { activations } from './activate.ts';
import { membershipFixes } from './membership.ts';
import { renaming } from './rename.ts';
import { restoreOf } from './restore.ts';
import type { ScannedService, SettledService } from './settled.ts';
import { reverse } from './undo.ts';

export const REPAIR: RepairDriver<ScannedService> = {
  list(scanned, serviceReport): Repairable {
    const settled = settledService(scanned, serviceReport);
    return {
      actions: settled && [...activations(settled), ...membershipFixes(settled), ...renaming(settled)],
      restores: settled ? [restoreOf(settled)] : [],
    };
  },
  reverse: (scanned, _, repair) => reverse(repair, scanned),
};

export function poolsIn(scanned: ScannedService, serviceReport: ServiceReport): ServiceReport['pools'] {
  const settled = settledService(scanned, serviceReport);
  if (!settled?.content || settled.report.status === 'unknown') return undefined;
  // State describes the compared version, so beside any other it would show a drift that is none.
  if (settled.served !== settled.compared) return undefined;
  const pools = poolsOf(settled.state, settled.content, settled.report);
  return pools.length > 0 ? pools : undefined;
}

function settledService(
  scanned: ScannedService,
  { name, resources, held = [] }: ServiceReport,
): SettledService | undefined {
  const { main } = scanned;
  const report = resources.find(({ key }) => key === main?.key);
  return main && report && { ...scanned, name, held, report, state: main.fields, ignores: main.ignores };
}
