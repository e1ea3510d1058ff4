// What no repair may change: what is held, what is ignored, and what an incomplete apply left in state.
// A plan is judged by the changes that its steps make, whatever it says that it mends.

import { groupBy } from '../collections.ts';
import { type Difference, formatPath, memberPaths } from '../diff/difference.ts';
import { isIgnoredBy } from '../diff/ignores.ts';
import { subjectOf } from '../diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../diff/report.ts';
import { APPLY_AGAIN } from '../diff/unapplied.ts';
import { narrowed, withSides } from '../episode/changes.ts';
import type { Problem } from '../episode/episode.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Resource } from '../value/resource.ts';
import { isGroup, isSameValue, isSet, type Path, valueAt } from '../value/value.ts';
import type { Change } from './change.ts';

/** A place in a resource. With `isPosition` it is only where an element stands, and nothing inside it. */
export interface Place {
  resource: string;
  path: Path;
  isPosition?: boolean;
}

/** Why a repair that makes these changes may not run, if it may not. */
export type Guard = (changes: readonly Change[]) => string | undefined;

export const ENDS_HELD = 'It would end a problem that is held. Release that hold first, or choose another repair.';

export const NEVER_SERVED = `State has a value here that the CDN never served, so no repair writes it. ${APPLY_AGAIN}`;

/** What a hold on this problem protects. A finding about a whole resource protects it from being made or deleted. */
export function placesOf(resource: string, problem: Problem): Place[] {
  if (problem.type === 'difference') return [{ resource, path: problem.path, isPosition: problem.kind === 'moved' }];
  const { covers = [{ path: problem.path }] } = problem;
  return covers.map((place) => ({ resource, ...place, isPosition: place.path.length === 0 }));
}

export function heldPlaces({ resources, held = [] }: ServiceReport): Place[] {
  const subjects = new Set(held);
  return resources.flatMap(({ key, differences, absorbed, findings }) =>
    [
      ...[...differences, ...absorbed].map((one): Problem => ({ ...one, type: 'difference' })),
      ...findings.map((one): Problem => ({ ...one, type: 'finding' })),
    ]
      .filter((problem) => subjects.has(subjectOf(key, problem)))
      .flatMap((problem) => placesOf(key, problem)),
  );
}

/** Finds the first of the places that a change would alter. */
export function touchedAmong<P extends Place>(places: readonly P[]): (change: Change) => P | undefined {
  const indexes = new Map(
    [...groupBy(places, ({ resource }) => resource)].map(([key, own]) => [key, new PathIndex(own)]),
  );
  return (change) =>
    indexes
      .get(change.resource ?? '')
      ?.overlapping(change.path)
      .find(({ path, isPosition }) => {
        if (path.length === change.path.length) return true;
        return path.length < change.path.length ? !isPosition : !isPlain(change);
      });
}

export function holdGuard(places: readonly Place[]): Guard {
  const touched = touchedAmong(places);
  return (changes) => {
    const place = changes.map(touched).find(Boolean);
    return (
      place &&
      `It would change ${formatPath(place.path) || 'a resource'}, which is held. Release that hold first, or choose another repair.`
    );
  };
}

export function guardOf(report: ServiceReport, resources: readonly Resource[]): Guard {
  const held = holdGuard(heldPlaces(report));
  const ignored = ignoreGuard(report, resources);
  const unapplied = unappliedGuard(report);
  return (changes) => held(changes) ?? ignored(changes) ?? unapplied(changes);
}

/** An element that is brought back or taken away whole is drift, although a rule may ignore a field inside it. */
function ignoreGuard(report: ServiceReport, resources: readonly Resource[]): Guard {
  // A report has the rules that apply, masked as its paths are.
  const reported = new Map(report.resources.map(({ key, ignored }) => [key, ignored]));
  const rules = new Map(resources.map(({ key, ignores }) => [key, [...ignores, ...(reported.get(key) ?? [])]]));
  const fields = new Map(resources.map(({ key, fields }) => [key, fields]));
  const touched = touchedAmong(
    report.resources.flatMap(({ key, ignored }) =>
      ignored.flatMap(({ differences }) => differences.flatMap((one) => placesOf(key, { ...one, type: 'difference' }))),
    ),
  );
  const ignoredIn = (change: Change): Path | undefined => {
    // Code speaks only of fields, and so not of an act such as activating.
    const isField = valueAt(fields.get(change.resource ?? ''), ...change.path.slice(0, 1)) !== undefined;
    const ignores = (rules.get(change.resource ?? '') ?? []).filter(({ isFromCode }) => isField || !isFromCode);
    if (ignores.length === 0) return undefined;
    // Deleting a resource takes with it whatever is ignored there.
    if (change.path.length === 0 && change.to === undefined) return reported.get(change.resource ?? '')?.[0]?.path;
    const paths = narrowed(asDifference(change)).flatMap((one) => [one.path, ...memberPaths(one)]);
    return touched(change)?.path ?? paths.find((path) => ignores.some((ignore) => isIgnoredBy(ignore, path)));
  };
  return (changes) => {
    const path = changes.map(ignoredIn).find(Boolean);
    return (
      path &&
      `It would change ${formatPath(path)}, which is ignored: something else owns it. Make that change there, or choose another repair.`
    );
  };
}

/** Going back to a version that has served may change such a place, as long as it is to another value. */
function unappliedGuard({ resources }: ServiceReport): Guard {
  const indexOf = ({ key, unapplied = [] }: ResourceReport): [string, PathIndex<Difference>] => [
    key,
    new PathIndex(unapplied),
  ];
  const indexes = new Map(resources.filter(({ unapplied }) => unapplied).map(indexOf));
  const writes = ({ path, to }: Change, unapplied: Difference): boolean => {
    if (unapplied.path.length === 0) return path.length === 0 && to !== undefined;
    if (path.length > unapplied.path.length) return unapplied.kind !== 'moved';
    const written = valueAt(to, ...unapplied.path.slice(path.length));
    return (isGroup(written) && isGroup(unapplied.state)) || isSameValue(written, unapplied.state);
  };
  return (changes) => {
    const change = changes.find((one) =>
      indexes
        .get(one.resource ?? '')
        ?.overlapping(one.path)
        .some((unapplied) => writes(one, unapplied)),
    );
    return change && `It would change ${formatPath(change.path) || 'a resource'}. ${NEVER_SERVED}`;
  };
}

/** Such a change, as a move is, has nothing inside it. */
function isPlain({ from, to }: Change): boolean {
  return [from, to].every((side) => side !== undefined && !isGroup(side) && !isSet(side));
}

function asDifference({ path, from, to }: Change): Difference {
  return withSides({ path, kind: 'changed', severity: 'info' }, from, to);
}
