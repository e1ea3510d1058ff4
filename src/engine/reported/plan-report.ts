// What the configuration adds to what plans report. The server and `driftline check` both go by this.

import type { Difference } from '../../core/diff/difference.ts';
import { withPlan } from '../../core/reported/merge.ts';
import { type DatedReport, reportedKey, reportOf } from '../../core/reported/report.ts';
import { DEFAULT_STALE_AFTER_MS, type PlanRecord, type PlanSightings, REPORTED } from '../../core/reported/reported.ts';
import { type Mask, unionOfPaths } from '../../core/secrets/mask.ts';
import { scrubDifference } from '../../core/secrets/scrub.ts';
import { matchesAny } from '../../core/value/glob.ts';
import type { Resource } from '../../core/value/resource.ts';
import { group } from '../../core/value/value.ts';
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

/** `resources` are its stand-ins, with what their code ignores. */
export function planReport(
  name: string,
  record: PlanRecord,
  resources: readonly Resource[],
  policy: Policy,
  now: number,
): DatedReport | undefined {
  const inCode = new Map(resources.map(({ address, ignores }) => [address, ignores]));
  return reportOf(record, {
    name,
    labels: labelsOf(policy, [name]),
    trustedFrom: now - staleAfterMs(policy),
    ignoresOf: (address) => [...configuredIgnores(address, { id: name, name }, policy), ...(inCode.get(address) ?? [])],
  });
}

/** They tell the store what is secret, so that it masks the history too. */
export function standInsFor(name: string, { resources }: PlanRecord): Resource[] {
  return resources.map(({ address, type, secretPaths }) => {
    const identity = { key: reportedKey(name, address), provider: REPORTED, kind: type, id: '', address, type };
    return { ...identity, stateName: name, fields: group([]), secretPaths, ignores: [], notes: [] };
  });
}
