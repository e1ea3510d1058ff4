// A plan as what it would do.

import type { Action, Caveat, Change } from '../../core/review/plan.ts';
import { isObject, type JsonObject, own } from '../../core/value/json.ts';
import type { Intentions, StateInstance } from '../document.ts';
import { addressOf, type Entry, isCurrent, type ShownPlan, withUnknowns } from './plan-shape.ts';
import { referencesOf } from './references.ts';
import { marksIn, objectsIn } from './show.ts';

const ACTIONS: Readonly<Record<string, Action>> = {
  'no-op': 'none',
  create: 'create',
  update: 'update',
  delete: 'delete',
  forget: 'forget',
  'delete,create': 'replace',
  'create,delete': 'replace',
};

const REASONS: Readonly<Record<string, string>> = {
  replace_because_tainted: 'It is tainted.',
  replace_by_request: 'The plan was made with -replace.',
  replace_by_triggers: 'Something in its replace_triggered_by changes.',
  delete_because_no_resource_config: 'It is no longer in the code.',
  delete_because_no_module: 'Its module is no longer in the code.',
  delete_because_count_index: 'Its index is beyond the count.',
  delete_because_each_key: 'Its key is no longer in for_each.',
  delete_because_wrong_repetition: 'Its count or for_each was added or taken away.',
  delete_because_no_move_target: 'It was moved to an address that the code does not have.',
  delete_because_enabled_false: 'It is no longer enabled.',
};

export function intentionsOf(plan: ShownPlan): Intentions {
  const root = plan.prior_state?.values?.root_module;
  const prior = new Map((root ? objectsIn(root) : []).map((object) => [object.address, object]));
  const drift = new Map(plan.resource_drift.filter(isCurrent).map((entry) => [addressOf(entry), entry]));
  const changes = plan.resource_changes
    .filter(({ mode }) => mode === 'managed')
    .map((entry) => {
      const address = addressOf(entry);
      const drifted = entry.deposed ? undefined : drift.get(address);
      return {
        ...changeOf(entry),
        stored: drifted && beforeOf(drifted),
        references: plan.configuration ? referencesOf(plan.configuration.root_module, entry) : {},
        dependsOn: prior.get(address)?.dependsOn ?? [],
      };
    });
  const listed = new Set(changes.map(({ address }) => address));
  const isAnyLeftOut = [...prior.keys()].some((address) => !listed.has(address));
  return { madeAt: madeAtOf(plan), changes, caveats: caveatsOf(plan, isAnyLeftOut) };
}

export function madeAtOf({ timestamp = '' }: ShownPlan): number | undefined {
  return Date.parse(timestamp) || undefined;
}

export function changeOf(entry: Entry): Omit<Change<StateInstance>, 'references' | 'dependsOn'> {
  const { actions, after, after_unknown, after_sensitive, importing } = entry.change;
  const action = own(ACTIONS, actions.join()) ?? 'other';
  const merged = after && withUnknowns(after, after_unknown);
  return {
    address: entry.deposed ? `${addressOf(entry)} (deposed ${entry.deposed})` : addressOf(entry),
    type: entry.type,
    action,
    isDeletedLast: actions.join() === 'create,delete',
    reason: action === 'forget' ? undefined : reasonOf(entry),
    movedFrom: entry.previous_address,
    isImport: Boolean(importing),
    before: beforeOf(entry),
    after: isObject(merged) ? sideOf(entry, merged, after_sensitive) : undefined,
  };
}

export function beforeOf(entry: Entry): StateInstance | undefined {
  const { before, before_sensitive } = entry.change;
  return before ? sideOf(entry, before, before_sensitive) : undefined;
}

export function sideOf(entry: Entry, attributes: JsonObject, sensitive: unknown): StateInstance {
  return { address: addressOf(entry), type: entry.type, attributes, marks: marksIn(sensitive) };
}

function reasonOf({ action_reason = '', change }: Entry): string | undefined {
  // Only the attribute is named, because a step into a set is the element itself, secrets and all.
  const forcing = new Set(change.replace_paths.map(([attribute]) => String(attribute)));
  return forcing.size > 0 ? `A change to ${[...forcing].join(', ')} forces it.` : own(REASONS, action_reason);
}

/** Before Terraform 1.8, and in OpenTofu, only what a plan leaves out shows that it was targeted. */
export function caveatsOf({ errored, complete, resource_changes }: ShownPlan, isAnyLeftOut: boolean): Caveat[] {
  if (errored) return [{ kind: 'errored', message: 'The plan errored part of the way, so it is incomplete.' }];
  if (resource_changes.length === 0 && isAnyLeftOut)
    return [{ kind: 'refresh-only', message: 'The plan only refreshes state, so it says nothing about the code.' }];
  if (complete !== false && !isAnyLeftOut) return [];
  return [
    { kind: 'targeted', message: 'The plan is targeted, so it leaves out changes that a full apply would make.' },
  ];
}
