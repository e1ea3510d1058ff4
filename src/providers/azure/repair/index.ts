import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Repairable, RepairDriver } from '../../kit/repair/driver.ts';
import { domainActions } from './domains.ts';
import { whyNoItem } from './items.ts';
import { restoreOf } from './restore.ts';
import { blindnessOf, type SettledProfile } from './settled.ts';
import { reverse } from './undo.ts';

export type Read = Omit<SettledProfile, 'report' | 'reports'>;

export const REPAIR: RepairDriver<Read> = {
  list(read, report): Repairable {
    const settled = settledProfile(read, report);
    const actions = blindnessOf(settled) ? [] : domainActions(settled);
    return { actions, restores: [restoreOf(settled)], whyNoItem };
  },
  reverse: (read, report, repair) => reverse(repair, settledProfile(read, report)),
};

function settledProfile(read: Read, report: ServiceReport): SettledProfile {
  return { ...read, report, reports: new Map(report.resources.map((resource) => [resource.key, resource])) };
}
