// Objects that Azure has and no state manages. A plan must fit in with them all the same.

import { unique } from '../../../core/collections.ts';
import type { UnmanagedPart } from '../../../core/diff/report.ts';
import { type PlannedChange, unchanged } from '../../../core/review/plan.ts';
import { own } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import {
  type Group,
  group,
  isGroup,
  keysAt,
  type Path,
  textAt,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import { type HazardRule, withLive } from '../../kit/hazards/rules.ts';
import type { Liveness, PlanContext } from '../../provider.ts';
import { type ArmId, type Kind, parseId, rootOf } from '../ids.ts';
import { idOf } from '../kinds/declared.ts';
import { NO_SUBSCRIPTION } from '../kinds/planned.ts';
import { ORIGIN_GROUP_ID, type Part, STEERING } from '../profile.ts';

/** What the rules go by: switches, places and references. None of it is free text, where a secret could be. */
const KEPT: Partial<Record<Kind, readonly Path[]>> = {
  endpoint: [['enabled'], ['host_name']],
  origin: [['enabled']],
  route: STEERING.map((name) => [name]),
  rule: [['order'], ['actions', 'route_configuration_override_action', ORIGIN_GROUP_ID]],
  'rule-set': [['rule', '*', 'actions', 'route_configuration_override', 'origin_group', ORIGIN_GROUP_ID]],
  'custom-domain': [['host_name'], ['tls', 'cdn_frontdoor_secret_id']],
  'security-policy': [['security_policies']],
};

/** As a service's report keeps it. */
export function outlineOf({ id, fields }: Part): UnmanagedPart {
  return { id: id.path, fields: only(fields, own(KEPT, id.kind) ?? []) };
}

/** No two of the paths start alike. `*` stands for each element. */
function only(fields: Value | undefined, paths: readonly Path[]): Group {
  return group(
    paths.flatMap(([step = '', ...rest]) =>
      (step === '*' ? keysAt(fields) : [step]).flatMap((key) => {
        const value = valueAt(fields, key);
        return value === undefined ? [] : [[key, rest.length > 0 ? only(value, [rest]) : value] as const];
      }),
    ),
  );
}

export const UNREAD_PROFILES: HazardRule = {
  reads: {},
  check: (plan) =>
    changedProfiles(plan).flatMap((live) =>
      withLive(live, 'How the plan fits with Front Door objects that no state manages', () => []),
    ),
};

export function unmanagedBeside(plan: PlanContext): PlannedChange[] {
  const known = new Set(plan.all.map(({ before }) => before && idOf(before)?.key));
  const reports = unique(changedProfiles(plan).flatMap(({ report }) => report ?? []));
  return reports
    .flatMap(({ unmanagedParts = [] }) => unmanagedParts)
    .flatMap(({ id: path, fields }) => {
      const id = parseId(path);
      return id && isGroup(fields) && !known.has(id.key) ? [unchanged(standIn(id, id.key, fields), id.key)] : [];
    });
}

function changedProfiles({ changes, liveOf }: PlanContext): Liveness[] {
  const acting = changes.filter(({ action }) => action !== 'none' && action !== 'forget');
  return acting.flatMap(({ before, after }) => before ?? (after && parentOf(after)) ?? []).map(liveOf);
}

/** The profile in which something new is made, where the plan names it in full. */
export function parentOf({ address, fields }: Resource): Resource | undefined {
  const parent = parseId(textAt(fields, 'planned_parent') ?? '');
  return parent && !parent.path.startsWith(NO_SUBSCRIPTION) ? standIn(rootOf(parent), address, group([])) : undefined;
}

function standIn({ kind, key, path }: ArmId, address: string, { entries }: Group): Resource {
  return {
    key: `azure:${kind}:${key}`,
    provider: 'azure',
    kind,
    id: key,
    address,
    type: kind,
    stateName: '',
    fields: group(Object.entries({ ...entries, id: path })),
    secretPaths: [],
    ignores: [],
    notes: [],
  };
}
