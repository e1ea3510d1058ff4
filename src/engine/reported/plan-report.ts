// What the configuration adds to what plans report. The server and `driftline check` both go by this.

import type { Difference } from '../../core/diff/difference.ts';
import { withPlan } from '../../core/reported/merge.ts';
import { type DatedReport, reportOf } from '../../core/reported/report.ts';
import { DEFAULT_STALE_AFTER_MS, type PlanRecord, type PlanSightings } from '../../core/reported/reported.ts';
import { type Mask, unionOfPaths } from '../../core/secrets/mask.ts';
import { scrubDifference } from '../../core/secrets/scrub.ts';
import { matchesAny } from '../../core/value/glob.ts';
import { configuredIgnores, configuredSecrets, labelsOf, type Policy } from '../access/policy.ts';

export interface ArrivedPlan {
  name: string;
  plan: PlanSightings;
  /** Of its bytes. */
  digest: string;
  /** When its file was written. A preview does not say when it was made. */
  modifiedAt?: number;
  isRefreshed?: boolean;
}

export function staleAfterMs({ plans }: Policy): number {
  return plans?.staleAfterMs ?? DEFAULT_STALE_AFTER_MS;
}

export function recordWith(
  before: PlanRecord | undefined,
  arrived: ArrivedPlan,
  policy: Policy,
  now: number,
): PlanRecord {
  const { plan, digest, modifiedAt } = arrived;
  // A runner whose clock is ahead must not outrank the plans that follow.
  const at = Math.min(plan.madeAt ?? modifiedAt ?? now, now);
  return withPlan(before, plan, {
    digest,
    at,
    isRefreshed: Boolean(arrived.isRefreshed || policy.plans?.areRefreshed),
  });
}

/** The configuration may name other types, and more secrets, than it did when a plan arrived. */
export function asConfigured(record: PlanRecord, policy: Policy, mask: Mask): PlanRecord {
  const wanted = record.resources.filter(({ isOfCdn, type }) => isOfCdn || matchesAny(policy.plans?.types ?? [], type));
  const resources = wanted.map(({ refresh, pending, ...resource }) => {
    const secretPaths = unionOfPaths(resource.secretPaths, configuredSecrets(resource.address, policy));
    const masked = (all: Difference[]): Difference[] => all.map((one) => scrubDifference(one, secretPaths, mask));
    return {
      ...resource,
      secretPaths,
      refresh: refresh && { ...refresh, drift: masked(refresh.drift), computed: masked(refresh.computed) },
      pending: pending && { ...pending, differences: masked(pending.differences) },
    };
  });
  return { ...record, resources };
}

export function planReport(name: string, record: PlanRecord, policy: Policy, now: number): DatedReport | undefined {
  return reportOf(record, {
    name,
    labels: labelsOf(policy, [name]),
    trustedFrom: now - staleAfterMs(policy),
    ignoresOf: (address) => configuredIgnores(address, { id: name, name }, policy),
  });
}
