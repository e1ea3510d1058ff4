// The output of `terraform show -json` for a plan.
import { z } from 'zod';
import { isObject, own } from '../../core/value/json.ts';
import { UntilApply } from '../../core/value/resource.ts';
import { AnyObject, listOf } from '../shape.ts';
import { terraformAddress } from './address.ts';
import { ConfiguredModule } from './references.ts';
import { Identity, ShownState } from './show.ts';

export const Entry = Identity.extend({
  // A change in a mode that is not known would otherwise go unreviewed, with no word said.
  mode: z.enum(['managed', 'data', 'ephemeral']),
  module_address: z.string().optional(),
  previous_address: z.string().optional(),
  deposed: z.string().optional(),
  action_reason: z.string().optional(),
  change: z.object({
    actions: listOf(z.string()),
    before: AnyObject.nullish(),
    after: AnyObject.nullish(),
    before_sensitive: z.unknown().optional(),
    after_sensitive: z.unknown().optional(),
    after_unknown: z.unknown().optional(),
    replace_paths: listOf(z.array(z.unknown())),
    importing: z.unknown().optional(),
  }),
});
export type Entry = z.infer<typeof Entry>;

export const ShownPlan = z.object({
  prior_state: ShownState.nullish(),
  resource_drift: listOf(Entry),
  resource_changes: listOf(Entry),
  // References only add detail, so a shape that is not understood costs no more than them.
  configuration: z.object({ root_module: ConfiguredModule }).optional().catch(undefined),
  timestamp: z.string().optional(),
  errored: z.boolean().optional(),
  complete: z.boolean().optional(),
});
export type ShownPlan = z.infer<typeof ShownPlan>;

export function isCurrent({ mode, deposed }: Entry): boolean {
  return mode === 'managed' && !deposed;
}

export function addressOf({ module_address, type, name, index }: Entry): string {
  return terraformAddress({ module: module_address, type, name, key: index });
}

/** A plan leaves an unknown value out or writes null for it, which would read as removed. */
export function withUnknowns(value: unknown, unknown: unknown): unknown {
  if (unknown === true) return new UntilApply();
  if (Array.isArray(value) && Array.isArray(unknown))
    return value.map((item, index) => withUnknowns(item, unknown[index]));
  if (!isObject(value) || !isObject(unknown)) return value;
  const names = Object.keys({ ...value, ...unknown });
  return Object.fromEntries(names.map((name) => [name, withUnknowns(own(value, name), own(unknown, name))]));
}
