// A plan beside the states as they are now: whether it is stale, and what it leaves out.

import type { PlanReceipt } from '../../api/review.ts';
import { comparePlanned } from '../../core/diff/compare.ts';
import type { Skipped } from '../../core/review/hazard.ts';
import { type Caveat, type Plan, type PlannedChange, unchanged, withEachSide } from '../../core/review/plan.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { firstAndOthers } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import { withSecretPaths } from '../access/policy.ts';
import type { KnownState } from './context.ts';
import type { Submission } from './submission.ts';

const STALE_CHECK = 'Whether the plan was made from the current state';

export interface BesideStates {
  /** Masked wherever a state marks a secret. */
  changes: PlannedChange[];
  /** What only the states have. */
  neighbours: PlannedChange[];
  caveats: Caveat[];
  skipped: Skipped[];
}

/** A preview with the unchanged resources that it leaves out, where its stack is known. */
export function filledIn(plan: Submission, states: readonly KnownState[]): Submission {
  const stack = states.find((state) => isMadeFrom(plan, state));
  if (!stack || !plan.caveats.some(({ kind }) => kind === 'partial')) return plan;
  const listed = new Set(plan.changes.map(({ address }) => address));
  const rest = stack.resources.filter(({ address }) => !listed.has(address));
  return {
    ...plan,
    changes: [...plan.changes, ...rest.map((resource) => unchanged(resource, resource.address))],
    stored: [...plan.stored, ...rest],
    caveats: plan.caveats.filter(({ kind }) => kind !== 'partial'),
  };
}

export function besideStates(
  plan: Submission,
  states: readonly KnownState[],
  providers: readonly Provider[],
  mask: Mask,
): BesideStates {
  const current = new Map(states.flatMap(({ resources }) => resources.map((one) => [one.key, one] as const)));
  const own = states.filter((state) => isMadeFrom(plan, state));
  const { changes } = withEachSide(plan, (side) =>
    withSecretPaths(side, current.get(side.key)?.secretPaths ?? [], mask),
  );

  const listed = new Set(changes.flatMap(({ before, stored }) => (before ?? stored)?.key ?? []));
  const cdns = new Set(changes.map(({ provider }) => provider));
  const neighbours = states.flatMap((state) =>
    state.resources
      .filter(({ key, provider }) => !listed.has(key) && cdns.has(provider))
      // Another state may use the same address for something else.
      .map((one) => unchanged(one, own.includes(state) ? one.address : `${state.name}: ${one.address}`)),
  );

  const stale = own.flatMap((state) => state.stale ?? staleness(plan, state, providers, mask));
  const reason = states.length > 0 ? 'None of the states that were read has its resources.' : 'No state was given.';
  return {
    changes,
    neighbours,
    caveats: [...plan.caveats, ...stale],
    skipped: own.length === 0 && plan.stored.length > 0 ? [{ check: STALE_CHECK, reason }] : [],
  };
}

/** A plan has no lineage. Its state is the one with the same object at the same address, or the same Pulumi stack. */
export function isMadeFrom({ changes, stack }: Plan, { resources }: KnownState): boolean {
  if (stack) return resources.some(({ address }) => address.startsWith(stack));
  const keys = new Map(
    changes.map(({ address, movedFrom = address, before, stored }) => [movedFrom, (before ?? stored)?.key]),
  );
  return resources.some(({ address, key }) => keys.get(address) === key);
}

function staleness(plan: Submission, state: KnownState, providers: readonly Provider[], mask: Mask): Caveat[] {
  const current = new Map([...state.resources, ...(state.copies ?? [])].map((resource) => [resource.key, resource]));
  const refreshed = new Map(plan.changes.flatMap(({ before }) => (before ? [[before.key, before] as const] : [])));
  const isSame = (then: Resource | undefined, now: Resource): boolean => {
    const table = providers.find(({ name }) => name === now.provider)?.tableOf?.(now);
    if (!then || !table) return false;
    const [a, b] = [withSecretPaths(then, now.secretPaths, mask), withSecretPaths(now, then.secretPaths, mask)];
    return comparePlanned(table, a.fields, b.fields).differences.length === 0;
  };
  const moved = plan.stored.filter((then) => {
    const now = current.get(then.key);
    if (!now) return refreshed.has(then.key);
    // A refresh since then has only brought state to where the plan saw it.
    return !then.fault && !now.fault && !isSame(then, now) && !isSame(refreshed.get(then.key), now);
  });
  const addresses = new Set(state.resources.map(({ address }) => address));
  const madeSince = plan.changes.filter(
    ({ action, address, stored }) => action === 'create' && !stored && addresses.has(address),
  );
  const differing = [...moved, ...madeSince].map(({ address }) => address);
  if (differing.length === 0) return [];
  const message = `The plan is stale: it was not made from ${state.name} as that is now. They differ in ${firstAndOthers(differing, 'resource')}. Plan again.`;
  return [{ kind: 'stale', message }];
}

/**
 * What `driftline review --server` is told of the states, since only the dashboard's key can compare their secrets with
 * a plan's. It has the resources of the `visible` services alone, on the CDNs that the plan has.
 */
export function statesFor(
  plan: Submission,
  states: readonly KnownState[],
  visible: readonly StoredService[],
  { providers, mask }: { providers: readonly Provider[]; mask: Mask },
): PlanReceipt['states'] {
  const cdns = new Set([...plan.changes, ...plan.extras].map(({ provider }) => provider));
  const secrets = new Map(
    visible.flatMap(({ report, secretPaths }) => report.resources.map(({ key }) => [key, secretPaths.get(key) ?? []])),
  );
  const masked = ({ declared: _, ...resource }: Resource): Resource =>
    withSecretPaths(resource, secrets.get(resource.key) ?? [], mask);
  return states.flatMap((state) => {
    const seen = { name: state.name, resources: state.resources.filter(({ key }) => secrets.has(key)) };
    const isOwn = isMadeFrom(plan, seen);
    const resources = seen.resources.filter(({ provider }) => isOwn || cdns.has(provider)).map(masked);
    return resources.length > 0
      ? { ...seen, resources, stale: isOwn ? staleness(plan, state, providers, mask) : [] }
      : [];
  });
}
