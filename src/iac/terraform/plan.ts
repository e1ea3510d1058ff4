import { isObject, type JsonObject } from '../../core/value/json.ts';
import { Sealed } from '../../core/value/resource.ts';
import type { StateDocument, StateInstance } from '../document.ts';
import { shaped } from '../shape.ts';
import { currentObjects, type TrackedObject } from './objects.ts';
import { intentionsOf } from './plan-changes.ts';
import { readingsOf } from './plan-readings.ts';
import { addressOf, type Entry, isCurrent, ShownPlan, withUnknowns } from './plan-shape.ts';
import { checkFormatVersion, marksIn, objectsIn } from './show.ts';

const ERRORED = 'The plan failed part of the way, so it may leave out resources.';

/** Reads a plan as the state that it was made from. */
export function readPlan(json: JsonObject): StateDocument {
  checkFormatVersion(json);
  const plan = shaped(ShownPlan, json, 'terraform-plan', 'terraform show -json FILE');
  const changes = plan.resource_changes.filter(isCurrent);
  const root = plan.prior_state?.values?.root_module;
  const refreshed = root ? objectsIn(root) : changes.filter(existed).map(objectBefore);
  // An import is already in `prior_state`, although no stored state has it yet.
  const imports = new Set(changes.filter(({ change }) => change.importing).map(addressOf));
  const stored = beforeRefresh(refreshed, plan.resource_drift).filter(({ address }) => !imports.has(address));
  const { instances, warnings } = currentObjects(stored);
  const afters = new Map(changes.map((change) => [addressOf(change), afterOf(change)]));
  return {
    format: 'terraform-plan',
    instances: instances.map((instance) => ({ ...instance, after: afters.get(instance.address) })),
    planned: changes.map(objectBefore),
    intentions: () => intentionsOf(plan),
    readings: () => readingsOf(plan),
    isPartial: plan.errored,
    warnings: plan.errored ? [ERRORED, ...warnings] : warnings,
  };
}

/** The plan's refresh copied live values into `prior_state`, and dropped what is gone. Its drift entries undo that. */
function beforeRefresh(refreshed: readonly TrackedObject[], drift: readonly Entry[]): TrackedObject[] {
  const current = new Map(refreshed.filter(({ isDeposed }) => !isDeposed).map((object) => [object.address, object]));
  for (const stored of drift.filter(isCurrent).filter(existed).map(objectBefore)) {
    current.set(stored.address, { ...current.get(stored.address), ...stored });
  }
  return [...current.values(), ...refreshed.filter(({ isDeposed }) => isDeposed)];
}

function existed({ change }: Entry): boolean {
  return change.before != null;
}

/** Something still to be created has only what the plan gives it. */
function objectBefore(entry: Entry): TrackedObject {
  const { before, after, before_sensitive } = entry.change;
  return {
    address: addressOf(entry),
    type: entry.type,
    attributes: before ?? after ?? {},
    marks: marksIn(before_sensitive),
  };
}

function afterOf({ change: { after, after_sensitive, after_unknown } }: Entry): StateInstance['after'] {
  const sealed = after && withUnknowns(after, after_unknown);
  if (!isObject(sealed)) return undefined;
  const known = Object.entries(sealed).filter(([, value]) => !(value instanceof Sealed));
  return { attributes: Object.fromEntries(known), marks: marksIn(after_sensitive) };
}
