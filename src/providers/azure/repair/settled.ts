import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { ManagedService } from '../../provider.ts';
import type { ArmId } from '../ids.ts';
import type { StateAndLive } from '../read/live.ts';

/** Everything that a plan is made from. */
export interface SettledProfile extends StateAndLive {
  /** With what is ignored, accepted or ahead of state already set apart. */
  report: ServiceReport;
  /** Its resources, by key. */
  reports: ReadonlyMap<string, ResourceReport>;
  service: ManagedService;
  mask: Mask;
  /** For a WAF policy, the profiles outside the fleet that a change to it reaches. */
  profiles: readonly string[];
}

export function reportAbout({ declared, reports }: SettledProfile, id: ArmId): ResourceReport | undefined {
  return reports.get(declared.get(id)?.owner.key ?? '');
}

/** An order of writes is safe only if everything that could refuse or suffer one is known. */
export function blindnessOf({ declared, live }: StateAndLive): string | undefined {
  const cause =
    live.gaps.find(({ kind }) => kind !== 'secret')?.reason ??
    declared.all.find(({ owner }) => owner.fault)?.owner.fault;
  return (
    cause && `Part of the service is unread, so no order of writes is known to be safe. Mend that, or apply. ${cause}`
  );
}

/** An id with its names in the case that state has, or else the one that Azure has. */
export function spelled({ declared, live }: StateAndLive, id: ArmId): ArmId {
  return (declared.get(id) ?? live.parts.get(id))?.id ?? id;
}

/** Its differences, and those that state has absorbed. */
export function differencesIn(report: ResourceReport | undefined): Difference[] {
  return report ? [...report.differences, ...report.absorbed] : [];
}
