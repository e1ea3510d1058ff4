// A plan as what it saw. Its JSON has all drift: only Terraform's text leaves out what no change depends on.

import type { Readings } from '../document.ts';
import { beforeOf, caveatsOf, changeOf, madeAtOf, sideOf } from './plan-changes.ts';
import { addressOf, isCurrent, type ShownPlan } from './plan-shape.ts';
import { configuredAttributes } from './references.ts';
import { objectsIn } from './show.ts';

export function readingsOf(plan: ShownPlan): Readings {
  const root = plan.prior_state?.values?.root_module;
  const objects = (root ? objectsIn(root) : []).filter(({ isDeposed }) => !isDeposed);
  const prior = new Map(objects.map((object) => [object.address, object]));
  const changes = new Map(plan.resource_changes.filter(isCurrent).map((entry) => [addressOf(entry), entry]));
  const drifts = new Map(plan.resource_drift.filter(isCurrent).map((entry) => [addressOf(entry), entry]));
  const isAnyLeftOut = objects.some(({ address }) => !changes.has(address));
  const [caveat] = caveatsOf(plan, isAnyLeftOut);
  const isRefreshOnly = caveat?.kind === 'refresh-only' && plan.complete !== false;
  const code = plan.configuration?.root_module;

  const known = new Map([...prior, ...drifts, ...changes].map(([address, { type }]) => [address, type]));
  const readings = [...known].map(([address, type]) => {
    const [drift, entry] = [drifts.get(address), changes.get(address)];
    const change = entry && changeOf(entry);
    // A resource that only moved is listed as drift too, refresh or not.
    const hasDrifted = drift !== undefined && drift.change.actions.join() !== 'no-op';
    const found = drift?.change.after ? sideOf(drift, drift.change.after, drift.change.after_sensitive) : undefined;
    const either = entry ?? drift;
    return {
      ...{ address, type, movedFrom: either?.previous_address },
      isReached: hasDrifted || (!plan.errored && (entry !== undefined || isRefreshOnly)),
      stored: hasDrifted ? beforeOf(drift) : undefined,
      live: hasDrifted ? found : (change?.before ?? prior.get(address)),
      action: plan.errored ? undefined : change?.action,
      planned: change?.after,
      configured: hasDrifted && code ? configuredAttributes(code, drift) : undefined,
    };
  });
  return {
    madeAt: madeAtOf(plan),
    showsRefresh: isRefreshOnly || readings.some(({ stored }) => stored),
    listsState: !plan.errored,
    isWhole: !caveat,
    readings,
  };
}
