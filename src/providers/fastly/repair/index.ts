import type { ServiceReport } from '../../../core/diff/report.ts';
import { undoPlan } from '../../kit/write/undo.ts';
import type { UndoReading } from '../../kit/write/versionless/undo.ts';
import type { RepairPlanner } from '../../provider.ts';
import type { FastlyClient } from '../api/client.ts';
import { poolsOf } from '../compare/pools.ts';
import { activeVersion } from '../read/versions.ts';
import { planRepairs } from './plans.ts';
import { type Unit, unrepairable } from './restore.ts';
import type { Situation } from './situation.ts';
import { reverse } from './undo.ts';
import type { VersionHistory } from './versioned/undo.ts';

export interface Read extends UndoReading<FastlyClient> {
  /** A config store or a lone domain has none. */
  history?: VersionHistory;
  /** Where a state holds the service itself, under this key. */
  main?: Omit<Situation, 'name' | 'report' | 'held'> & { key: string };
}

export const REPAIR: RepairPlanner<Read> = {
  plans: (read, report, selection) => planRepairs(unitIn(read, report), selection),
  unrepairable: (read, report) => unrepairable(unitIn(read, report)),
  undo: (read, _, repair) => undoPlan(repair, () => reverse(repair, read)),
};

export function poolsIn(read: Read, settled: ServiceReport): ServiceReport['pools'] {
  const { situation } = unitIn(read, settled);
  if (!situation?.content || situation.report.status === 'unknown') return undefined;
  // State describes the compared version, so beside any other it would show a drift that is none.
  if ((activeVersion(situation.live) ?? situation.lastServed?.version) !== situation.compared) return undefined;
  const pools = poolsOf(situation.state, situation.content, situation.report);
  return pools.length > 0 ? pools : undefined;
}

function unitIn({ service, history, main }: Read, settled: ServiceReport): Unit {
  const { name, resources, held = [] } = settled;
  const report = resources.find(({ key }) => key === main?.key);
  return {
    service,
    report: settled,
    live: history?.live,
    situation: main && report && { ...main, name, held, report },
  };
}
