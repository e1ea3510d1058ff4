import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Repairable } from '../../kit/repair/driver.ts';
import { plannerOf } from '../../kit/repair/planner.ts';
import { undoPlan } from '../../kit/write/undo.ts';
import type { UndoReading } from '../../kit/write/versionless/undo.ts';
import type { FastlyClient } from '../api/client.ts';
import { poolsOf } from '../compare/pools.ts';
import { activeVersion } from '../read/versions.ts';
import { activations } from './activate.ts';
import { membershipFixes } from './membership.ts';
import { renaming } from './rename.ts';
import { restoreOf } from './restore.ts';
import type { SettledService } from './settled.ts';
import { reverse } from './undo.ts';
import type { VersionHistory } from './versioned/undo.ts';
import { GONE } from './versionless/blocked-reasons.ts';

export interface Read extends UndoReading<FastlyClient> {
  /** A config store or a lone domain has none. */
  history?: VersionHistory;
  /** Where a state holds the service itself, under this key. */
  main?: Omit<SettledService, 'name' | 'report' | 'held' | 'resources'> & { key: string };
}

export const REPAIR = plannerOf<Read>({
  list(read, serviceReport): Repairable {
    const settled = settledService(read, serviceReport);
    return {
      actions: settled && [...activations(settled), ...membershipFixes(settled), ...renaming(settled)],
      restores: [restoreOf(read.service, serviceReport, settled)],
      whyNoItem: (_, path) => (path.length === 0 ? GONE : undefined),
    };
  },
  undo: (read, _, repair) => undoPlan(repair, () => reverse(repair, read)),
});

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
