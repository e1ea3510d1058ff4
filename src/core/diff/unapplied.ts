// A failed apply leaves values in state that never served. They are no drift, and no repair may write them.

import { withSide } from '../codegen/keeping.ts';
import { withSides } from '../episode/changes.ts';
import { count } from '../text/words.ts';
import { PathIndex } from '../value/path-index.ts';
import { isGroup, isSameValue, type Path, type Value } from '../value/value.ts';
import type { Difference } from './difference.ts';
import type { Finding } from './finding.ts';
import type { ResourceReport } from './report.ts';

export const APPLY_INCOMPLETE = 'apply-incomplete';

export const APPLY_AGAIN = 'Apply again, or take the change out of the code and apply that.';

/** State, set beside the frozen version that it names. That version is what an apply really put into service. */
export interface VersionCheck {
  /** The key of the resource, and those of its fields that a version holds. */
  resource: string;
  fields: readonly string[];
  /** With the version on the live side. */
  differences: Difference[];
  /** Why the version could not be read. */
  fault?: string;
}

/** Keeps those of `candidates` that live still does not have, and raises the finding over them. */
export function withUnapplied(resource: ResourceReport, candidates: readonly Difference[]): ResourceReport {
  if (candidates.length === 0) return resource;
  const differing = new PathIndex(resource.differences);
  const isMissing = resource.status === 'missing';
  const unapplied = candidates.filter(({ path }) =>
    path.length === 0 ? isMissing : differing.overlapping(path).length > 0,
  );
  if (unapplied.length === 0) return resource;

  const isDrift = driftTest({ ...resource, unapplied });
  // A finding that only says that live is not as state has it would be a second alarm for the same thing.
  const isRestated = ({ rule, path, severity }: Finding): boolean =>
    rule === APPLY_INCOMPLETE ||
    (isMissing
      ? rule === 'resource-missing'
      : severity !== 'critical' && differing.at(path) !== undefined && !isDrift({ path }));
  const findings = [...resource.findings.filter((finding) => !isRestated(finding)), findingOver(unapplied)];
  return { ...resource, unapplied, findings };
}

/** The differences that live has moved in, each measured from what last served in place of an unapplied value. */
export function driftIn({ differences, unapplied }: Pick<ResourceReport, 'differences' | 'unapplied'>): Difference[] {
  if (!unapplied) return differences;
  const index = new PathIndex(unapplied);
  return differences.flatMap((difference) => {
    const { path, state, live } = difference;
    const overlapping = index
      .overlapping(path)
      .filter((one) => (one.kind === 'moved') === (difference.kind === 'moved'));
    const [outermost] = overlapping;
    if (!outermost) return [difference];
    if (outermost.path.length < path.length) return [];
    if (outermost.path.length === path.length)
      return isAlike(outermost.live, live) ? [] : [withSides(difference, outermost.live, live)];
    const inside = overlapping.map((one) => ({ ...one, path: one.path.slice(path.length) }));
    return [isGroup(state) ? { ...difference, state: withSide(state, inside, 'live') } : difference];
  });
}

/** Tells those of a resource's differences that are drift from those that only an incomplete apply left. */
export function driftTest(
  resource: Pick<ResourceReport, 'differences' | 'unapplied'>,
): (one: { path: Path }) => boolean {
  const drift = new PathIndex(driftIn(resource));
  return ({ path }) => drift.at(path) !== undefined;
}

/** What a resource's earlier reads showed. */
export interface History {
  /** How state has moved since the last good read, with its earlier value on the state side. */
  moves: readonly Difference[];
  /** The differences and the unapplied values at that read. */
  differences: readonly Difference[];
  unapplied: readonly Difference[];
  /** What state held before it absorbed a drift. That did serve, so state may return to it. */
  absorbed: readonly Difference[];
}

/** Where no version can tell: the values that state moved to while live did not move. */
export function unappliedSince({ status, differences }: ResourceReport, history: History): Difference[] {
  const now = new PathIndex(differences);
  const [before, known] = [new PathIndex(history.differences), new PathIndex(history.unapplied)];
  const [moved, absorbed] = [new PathIndex(history.moves), new PathIndex(history.absorbed)];
  const hasLiveStayed = (move: Difference): boolean =>
    move.path.length === 0
      ? status === 'missing'
      : now.overlapping(move.path).every(({ path, live }) => {
          const earlier = before.at(path);
          return earlier ? isAlike(earlier.live, live) : path.length === move.path.length && isAlike(move.state, live);
        });
  const fresh = history.moves.filter(hasLiveStayed).flatMap((move) => {
    const served = (known.at(move.path) ?? { live: move.state }).live;
    const original = absorbed.at(move.path);
    const isBack = isAlike(served, move.live);
    return isBack || (original && isAlike(original.state, move.live)) ? [] : [withSides(move, move.live, served)];
  });
  return [...history.unapplied.filter(({ path }) => !moved.at(path)), ...fresh];
}

/** A whole element is judged by being there, since the CDN fills in what was left blank. */
export function isAlike(a: Value | undefined, b: Value | undefined): boolean {
  return (isGroup(a) && isGroup(b)) || isSameValue(a, b);
}

function findingOver(unapplied: readonly Difference[]): Finding {
  const what = unapplied[0]?.path.length === 0 ? 'this resource, which' : `${count(unapplied.length, 'change')} that`;
  return {
    rule: APPLY_INCOMPLETE,
    severity: 'medium',
    path: [],
    title: 'An apply did not finish',
    message: `State holds ${what} the CDN has never served, as it does after an apply that fails. ${APPLY_AGAIN}`,
  };
}
