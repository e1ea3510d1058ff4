import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Assessment } from '../../provider.ts';
import { planRepairs } from './plans.ts';
import { type Unit, unrepairable } from './restore.ts';
import { planUndo } from './undo.ts';
import type { VersionHistory } from './versioned/undo.ts';
import type { UndoReading } from './versionless/index.ts';

/** What a service has, and a config store or a lone domain does not. */
interface OfService {
  history: VersionHistory;
  situationIn(report: ServiceReport): Unit['situation'];
}

/** The part of an assessment that plans. */
export function repairsOf(
  reading: UndoReading,
  ofService?: OfService,
): Pick<Assessment, 'plan' | 'unrepairable' | 'undo'> {
  const unitIn = (report: ServiceReport): Unit => ({
    service: reading.service,
    report,
    live: ofService?.history.live,
    situation: ofService?.situationIn(report),
  });
  return {
    plan: (report, selection) => planRepairs(unitIn(report), selection),
    unrepairable: (report) => unrepairable(unitIn(report)),
    undo: (repair) => planUndo(repair, reading, ofService?.history),
  };
}
