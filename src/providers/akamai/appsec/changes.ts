// How a version differs from state, and from another version.

import { compare } from '../../../core/diff/compare.ts';
import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { withSides } from '../../../core/episode/changes.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isSameValue, type Path, valueAt } from '../../../core/value/value.ts';
import {
  type Content,
  claimsOf,
  fieldsIn,
  isVersioned,
  keyOf,
  parentsOf,
  partIn,
  type Ref,
  TARGET_ORDER,
} from './content.ts';
import { isKind, tableOf } from './kinds.ts';

/** A part that is there on one side only has one difference, with an empty path. */
export interface PartChange extends Ref {
  /** Absent for what no compared resource manages. */
  resource?: Resource;
  differences: Difference[];
}

/** A configuration's name and description belong to no version. */
export function isInVersion(ref: Ref, [field]: Path): boolean {
  return isVersioned(ref) && !(isKind('appsec-configuration')(ref) && field !== 'host_names');
}

export function versioned(resources: readonly Resource[]): Resource[] {
  return resources.filter((resource) => isVersioned(resource) && !resource.fault);
}

/** Undefined where the version does not have it. `unversioned` has its fields that belong to no version. */
export function comparedWith(
  content: Content,
  resource: Resource,
  mask: Mask,
  unversioned?: Group,
): ResourceComparison | undefined {
  const fields = fieldsIn(content, resource);
  const live = fields && group(Object.entries({ ...unversioned?.entries, ...fields.entries }));
  return live && compareResource(tableOf(resource.kind), resource, live, mask);
}

/** Without what something else owns. */
export function fromState(content: Content, resources: readonly Resource[], mask: Mask): PartChange[] {
  return versioned(resources).flatMap((resource) => {
    const { kind, id, fields } = resource;
    if (content.unidentified.has(kind) && !partIn(content, resource)) return [];
    const differences = comparedWith(content, resource, mask)?.differences ?? [whole(fields, undefined)];
    return differences.length > 0 ? [{ kind, id, resource, differences }] : [];
  });
}

/** Everything that changes from one version to the other, managed or not. The earlier value is on the state side. */
export function between(earlier: Content, later: Content, resources: readonly Resource[], mask: Mask): PartChange[] {
  const managed = versioned(resources).filter(
    ({ kind }) => ![earlier, later].some((one) => one.unidentified.has(kind)),
  );
  const ofResources = managed.map((resource): PartChange => {
    const [was, is] = [earlier, later].map((one) => masked(fieldsIn(one, resource), resource.secretPaths, mask));
    return { kind: resource.kind, id: resource.id, resource, differences: differing(resource.kind, was, is) };
  });

  const claimed = new Set(managed.flatMap(claimsOf).map((claim) => `${keyOf(claim)} ${claim.field ?? ''}`));
  const secretPaths = resources.flatMap((resource) => resource.secretPaths);
  const isInBoth = (ref: Ref): boolean => [earlier, later].every((one) => one.parts.has(keyOf(ref)));
  // A match target that comes or goes is one change, although it also changes their order.
  const parts = [...new Map([...earlier.parts, ...later.parts]).values()];
  const hasSameTargets = parts.filter(isKind('appsec-match-target')).every(isInBoth);
  const others = parts
    .filter((part) => !claimed.has(`${keyOf(part)} `) && parentsOf(part).every(isInBoth))
    .map(({ kind, id }): PartChange => {
      const [was, is] = [earlier, later].map((one) => masked(partIn(one, { kind, id }), secretPaths, mask));
      const differences = differing(kind, was, is).filter(
        ({ path: [field, key] }) =>
          !claimed.has(`${keyOf({ kind, id })} ${field}`) && (key !== TARGET_ORDER || hasSameTargets),
      );
      return { kind, id, differences };
    });
  return [...ofResources, ...others].filter(({ differences }) => differences.length > 0);
}

export function isUnmanaged({ resource }: PartChange): boolean {
  return !resource;
}

export function countOf(changes: readonly PartChange[]): number {
  return changes.reduce((sum, { differences }) => sum + differences.length, 0);
}

function masked(fields: Group | undefined, paths: readonly Path[], mask: Mask): Group | undefined {
  return fields && maskPaths(fields, paths, mask);
}

function whole(was: Group | undefined, is: Group | undefined): Difference {
  return withSides({ path: [], kind: 'changed', severity: 'high' }, was, is);
}

/** Both sides come from exports, so a key of a document that only one of them has is a change too. */
function differing(kind: string, was: Group | undefined, is: Group | undefined): Difference[] {
  if (isSameValue(was, is)) return [];
  if (!was || !is) return [whole(was, is)];
  const { differences, notCompared } = compare(tableOf(kind), was, is);
  const oneSided = notCompared
    .map(({ path }) => path)
    .filter((path) => path.length > 1 && tableOf(kind)[path[0] ?? '']?.type === 'tree')
    .map((path) =>
      withSides({ path, kind: 'changed', severity: 'medium' }, valueAt(was, ...path), valueAt(is, ...path)),
    );
  return [...differences, ...oneSided];
}
