import { z } from 'zod';
import { isObject, type JsonObject, own } from '../../core/json.ts';
import { Sealed } from '../../core/resource.ts';
import type { StateDocument, StateInstance } from '../document.ts';
import { AnyObject, listOf, shaped } from '../shape.ts';
import { terraformAddress } from './address.ts';
import { currentObjects, type TrackedObject } from './objects.ts';
import { checkFormatVersion, Identity, marksIn, objectsIn, ShownState } from './show.ts';

const Change = Identity.extend({
  module_address: z.string().optional(),
  deposed: z.string().optional(),
  change: z.object({
    before: AnyObject.nullish(),
    after: AnyObject.nullish(),
    before_sensitive: z.unknown().optional(),
    after_sensitive: z.unknown().optional(),
    after_unknown: z.unknown().optional(),
    importing: z.unknown().optional(),
  }),
});
type Change = z.infer<typeof Change>;

const Plan = z.object({
  prior_state: ShownState.nullish(),
  resource_drift: listOf(Change),
  resource_changes: listOf(Change),
  errored: z.boolean().optional(),
});

const ERRORED = 'The plan failed part of the way, so it may leave out resources.';

/** Reads a plan as the state that it was made from. */
export function readPlan(json: JsonObject): StateDocument {
  checkFormatVersion(json);
  const plan = shaped(Plan, json, 'terraform show -json FILE');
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
    isPartial: plan.errored,
    warnings: plan.errored ? [ERRORED, ...warnings] : warnings,
  };
}

/** The plan's refresh copied live values into `prior_state`, and dropped what is gone. Its drift entries undo that. */
function beforeRefresh(refreshed: readonly TrackedObject[], drift: readonly Change[]): TrackedObject[] {
  const current = new Map(refreshed.filter(({ isDeposed }) => !isDeposed).map((object) => [object.address, object]));
  for (const stored of drift.filter(isCurrent).filter(existed).map(objectBefore)) {
    current.set(stored.address, { ...current.get(stored.address), ...stored });
  }
  return [...current.values(), ...refreshed.filter(({ isDeposed }) => isDeposed)];
}

function isCurrent({ mode, deposed }: Change): boolean {
  return mode === 'managed' && !deposed;
}

function existed({ change }: Change): boolean {
  return change.before != null;
}

function addressOf({ module_address, type, name, index }: Change): string {
  return terraformAddress({ module: module_address, type, name, key: index });
}

/** Something still to be created has only what the plan gives it. */
function objectBefore(entry: Change): TrackedObject {
  const { before, after, before_sensitive } = entry.change;
  return {
    address: addressOf(entry),
    type: entry.type,
    attributes: before ?? after ?? {},
    marks: marksIn(before_sensitive),
  };
}

function afterOf({ change: { after, after_sensitive, after_unknown } }: Change): StateInstance['after'] {
  const sealed = after && sealingUnknowns(after, after_unknown);
  if (!isObject(sealed)) return undefined;
  const known = Object.entries(sealed).filter(([, value]) => !(value instanceof Sealed));
  return { attributes: Object.fromEntries(known), marks: marksIn(after_sensitive) };
}

/** A plan leaves an unknown value out or writes null for it, which would read as removed. */
function sealingUnknowns(value: unknown, unknown: unknown): unknown {
  if (unknown === true) return new Sealed('It is known only after the apply.');
  if (Array.isArray(value) && Array.isArray(unknown))
    return value.map((item, index) => sealingUnknowns(item, unknown[index]));
  if (!isObject(value) || !isObject(unknown)) return value;
  const names = Object.keys({ ...value, ...unknown });
  return Object.fromEntries(names.map((name) => [name, sealingUnknowns(own(value, name), own(unknown, name))]));
}
