// A plan as the profiles before and after it, with the change behind each part.

import type { Skipped } from '../../../core/review/hazard.ts';
import { destroys, outcomeOf, type PlannedChange, refersTo, writes } from '../../../core/review/plan.ts';
import { inWords } from '../../../core/text/sentence.ts';
import { quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import {
  type Group,
  group,
  isGroup,
  isSet,
  isUnknown,
  isUnknownKey,
  type Path,
  textAt,
  valueAt,
} from '../../../core/value/value.ts';
import type { HazardRule } from '../../kit/hazards/rules.ts';
import { hasUnknown } from '../../kit/hazards/unknown-values.ts';
import type { PlanContext } from '../../provider.ts';
import { type ArmId, shortName } from '../ids.ts';
import { type Declared, declaredIn, idOf } from '../kinds/declared.ts';
import { ASSOCIATION, OVERLAY } from '../kinds/index.ts';
import type { Part, Profile } from '../profile.ts';
import { ORIGIN_GROUP_ID } from '../profile.ts';
import { PlannedIds } from './planned-ids.ts';
import { unmanagedBeside } from './portal.ts';

export interface Write {
  change: PlannedChange;
  part: Declared;
}

export interface PlannedProfiles {
  changes: readonly PlannedChange[];
  before: Profile<Declared>;
  /** Unknown references are left out of its fields. `isUncertain` tells where there were any. */
  after: Profile<Declared>;
  /** What the apply sends, each with the change that sends it. */
  written: Write[];
  /** The change to the resource that owns a part of either side. */
  changeTo(part: Declared | undefined): PlannedChange | undefined;
  /** The change that writes or destroys a part, which may be an overlay's. */
  actOn(part: Declared): PlannedChange | undefined;
  /** Whether something at or below `path` in a part of `after` is known only after the apply. */
  isUncertain(part: Declared, ...path: Path): boolean;
  /** The kinds of which the plan makes one without saying where. */
  unplaced: ReadonlySet<string>;
}

export type ProfileRule = HazardRule<PlannedProfiles>;

export const UNPLACED_OBJECTS: ProfileRule = {
  reads: {},
  check({ unplaced }): Skipped[] {
    const kinds = [...unplaced].filter((kind) => kind !== ASSOCIATION).map((kind) => inWords(kind));
    const reason = `The plan does not say under which parent a new ${kinds.join(' or ')} is made.`;
    return kinds.length > 0 ? [{ check: 'How some new Front Door objects fit with the others', reason }] : [];
  },
};

export function plannedProfilesOf(plan: PlanContext): PlannedProfiles {
  const changes = [...plan.all, ...unmanagedBeside(plan)];
  const plannedIds = new PlannedIds(changes);
  const byAddress = new Map(changes.map((change) => [change.address, change]));
  const unplaced = new Set<string>();
  const afters = new Map<PlannedChange, Resource>();
  for (const change of changes) {
    const after = outcomeOf(change);
    const id = plannedIds.idOf({ ...change, after });
    if (after && id) afters.set(change, placed({ ...after, address: change.address }, id, change, plannedIds));
    else if (after) unplaced.add(change.kind);
  }

  const rewritten = new Set([...afters].flatMap(([change, one]) => (writes(change) ? (idOf(one)?.key ?? []) : [])));
  // An overlay that stays as it is does not run again, so it is lost under a write to its object.
  const lasting = [...afters].filter(
    ([change, one]) => change.kind !== OVERLAY || writes(change) || !rewritten.has(idOf(one)?.key ?? ''),
  );
  const after = declaredIn({ resources: lasting.map(([, resource]) => resource) });
  const written = [...afters].flatMap(([change, resource]) => {
    if (!writes(change) || resource.fault) return [];
    const part = (change.kind === OVERLAY ? after : declaredIn({ resources: [resource] })).get(idOf(resource));
    return part && change.kind !== ASSOCIATION ? [{ change, part }] : [];
  });
  const changeTo = (part?: Declared): PlannedChange | undefined => part && byAddress.get(part.owner.address);
  const writers = new Map(written.map(({ change, part }) => [part.id.key, change]));
  return {
    changes,
    before: declaredIn({ resources: changes.flatMap(({ before, address }) => (before ? { ...before, address } : [])) }),
    after,
    written,
    changeTo,
    actOn: (part) => {
      const own = changeTo(part);
      return own && own.kind !== OVERLAY && destroys(own) ? own : writers.get(part.id.key);
    },
    isUncertain: (part, ...path) =>
      Boolean(part.owner.fault) ||
      [changeTo(part), writers.get(part.id.key)].some((change) => hasUnknown(change?.after?.fields, path)),
    unplaced,
  };
}

function placed(after: Resource, id: ArmId, change: PlannedChange, plannedIds: PlannedIds): Resource {
  const isGroupUnknown = isUnknown(valueAt(after.fields, ORIGIN_GROUP_ID));
  const originGroup = isGroupUnknown ? plannedIds.referent(change, ORIGIN_GROUP_ID, 'origin-group') : undefined;
  const planned = { id: id.path, ...(originGroup && { [ORIGIN_GROUP_ID]: shortName(originGroup.path) }) };
  return { ...after, fields: group(Object.entries({ ...withoutUnknownKeys(after.fields).entries, ...planned })) };
}

/** Two unknown members would otherwise pass for the same domain. */
function withoutUnknownKeys({ entries }: Group): Group {
  const known = Object.entries(entries).filter(([key]) => !isUnknownKey(key));
  return group(
    known.map(([key, value]) => {
      if (isSet(value)) return [key, { ...value, members: value.members.filter((member) => !isUnknownKey(member)) }];
      return [key, isGroup(value) ? withoutUnknownKeys(value) : value];
    }),
  );
}

export function isDeletedLast(change: PlannedChange): boolean {
  return destroys(change) && change.isDeletedLast === true;
}

/** Tells whether it is given two parts for the first time, in either order, so that a conflict is told once. */
export function newPairs(): (a: Part, b: Part) => boolean {
  const told = new Set<string>();
  return (a, b) => {
    const pair = [a.id.key, b.id.key].sort().join();
    return !told.has(pair) && Boolean(told.add(pair));
  };
}

/** Whether the apply is sure to finish `other` first. */
export function waitsFor({ dependsOn }: PlannedChange, other: PlannedChange): boolean {
  return !isDeletedLast(other) && dependsOn.some((one) => refersTo(one, other.address));
}

/** What people call a custom domain, or an endpoint's default domain. */
export function hostIn(profile: Profile, host: ArmId): string {
  return quoted(textAt(profile.get(host)?.fields, 'host_name') || host.name);
}
