// Every repair is a target profile and some words. The steps, and all else that the dialog shows, follow from those.

import { groupBy } from '../../../core/collections.ts';
import { compareResource } from '../../../core/diff/compare-resource.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { overlaps } from '../../../core/episode/changes.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Fact, RepairPlan } from '../../../core/repair/repair.ts';
import { quotedList } from '../../../core/text/words.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { type Path, toPlain } from '../../../core/value/value.ts';
import { codeOf } from '../../kit/codegen/code-changes.ts';
import type { Compiled } from '../../kit/repair/driver.ts';
import { codeChanges } from '../codegen/index.ts';
import { SHAPES } from '../fields/layouts.ts';
import { findingsAboutManaged } from '../findings/index.ts';
import { UNMANAGED_TRAFFIC } from '../findings/unmanaged-traffic.ts';
import { type ArmId, KINDS, rootOf, titleOf } from '../ids.ts';
import type { Part, Profile } from '../profile.ts';
import { EditableProfile } from '../profile.ts';
import { isBusy, type LivePart, type StateAndLive } from '../read/live.ts';
import { hostsLost, takesAway, warningsFor } from './consequences.ts';
import { changesBetween, changesIn } from './edits.ts';
import { MISSING } from './items.ts';
import { lossesIn, unmodelledLost, whyUnsafeToWrite } from './losses.ts';
import { type Course, type Move, movesBetween, planCourse } from './planner.ts';
import { reportAbout, type SettledProfile, spelled } from './settled.ts';
import { awaitIdle, stepsFor } from './steps.ts';

interface Proposal {
  target: Profile;
  warnings?: string[];
  /** What comes along although nobody chose it. */
  needed?: readonly Change[];
  /** Where it departs from state, that is drift, and no decision that the code should follow. */
  leavesDrift?: boolean;
}

type MaskedMove = Move & { changes: Change[] };

export function courseTo(target: Profile, settled: SettledProfile): Course {
  const course = planCourse(settled.live.parts, target);
  const unsafe = course.moves?.map(({ id }) => whyUnsafeToWrite(id, settled)).find(Boolean);
  return unsafe ? { obstacle: unsafe } : course;
}

export function compileTarget(
  settled: SettledProfile,
  { target, warnings = [], needed = [], leavesDrift }: Proposal,
): Omit<Compiled, 'title' | 'effect'> {
  const { live, profiles } = settled;
  const { moves = [], obstacle } = courseTo(target, settled);
  const neededIn = groupBy(needed, ({ resource = '' }) => resource);
  const overall = movesBetween(live.parts, target).map((move) => ({ ...move, changes: changesIn(move, settled) }));
  const aheadOfState = leavesDrift ? [] : overall.flatMap((move) => departures(move, settled));
  const touched = new Set(moves.flatMap(({ id }) => [id.key, rootOf(id).key]));
  const busy = live.parts.all.filter(({ id, provisioning }) => touched.has(id.key) && isBusy(provisioning));
  const lost = hostsLost(live, target);
  const irreversible = overall.flatMap(({ id, changes }) =>
    lossesIn(id, changes, unmodelledLost(id, changes, settled), settled),
  );
  return {
    undo:
      irreversible.length > 0
        ? 'Driftline cannot undo this repair. Note the live values in the portal first, if you may want them back.'
        : 'Undo, on the finished repair, sets these values back unless one of them has changed since.',
    obstacle,
    changes: overall.flatMap((move) => changesShown(move, neededIn, settled)),
    irreversible,
    steps: [...busy.map(awaitIdle), ...stepsFor(moves, settled)],
    propagation: 'The edge follows in 3 to 20 minutes.',
    warnings: [
      ...warnings,
      ...(profiles.length > 0
        ? [`This WAF policy also protects ${quotedList(profiles)}. The change reaches everything that it protects.`]
        : []),
      ...(lost.length > 0 ? [`No route answers on ${quotedList(lost)} afterwards.`] : []),
      ...warningsFor(moves, live, target),
      ...(aheadOfState.length > 0
        ? ['This departs from state, so the next apply undoes it unless the code changes too.']
        : []),
    ],
    needsTypedName: moves.some(takesAway),
    switchesOn: settled.report.serving === 'no' || undefined,
    aheadOfState,
    basis: overall.flatMap((move) => factsAbout(move, settled)),
  };
}

/** An object that no state manages has no resource to be shown under, so its path names it. */
function changesShown(move: MaskedMove, neededIn: ReadonlyMap<string, Change[]>, settled: SettledProfile): Change[] {
  return move.changes.map(({ resource, path, from, to }) => ({
    resource,
    path: resource ? path : fullPath(move.id, path, settled),
    from: move.to ? from : 'exists',
    to,
    neededBecause: neededIn.get(resource ?? '')?.find((one) => overlaps(one.path, path))?.neededBecause,
  }));
}

function fullPath(id: ArmId, path: Path, settled: SettledProfile): Path {
  return [KINDS[id.kind].noun, spelled(settled, id).name, ...path];
}

function factsAbout(move: MaskedMove, settled: SettledProfile): Fact[] {
  if (!move.from || !move.to) return [{ label: titleOf(move.id), value: move.from ? 'exists' : 'none' }];
  return move.changes.map(({ path, from }) => ({
    label: formatPath(fullPath(move.id, path, settled)),
    value: from === undefined ? 'none' : JSON.stringify(toPlain(from)),
  }));
}

function departures({ id, from, to }: Move, settled: SettledProfile): RepairPlan['aheadOfState'] {
  const state = settled.declared.get(id);
  const report = reportAbout(settled, id);
  if (!state || !report) return [];
  const { owner, layout } = state;
  if (!to) return [{ subject: subjectOf(owner.key, MISSING), codeChange: codeOf({ resource: owner }) }];
  const changes = new PathIndex(changesBetween(from?.fields, to.fields));
  const { differences } = compareResource(SHAPES[layout].fields, owner, to.fields, settled.mask);
  const made = differences.filter(({ path }) => changes.overlapping(path).length > 0);
  return made.length > 0 ? codeChanges(settled.service.resources, report, made) : [];
}

export function isMendable({ rule, severity }: Finding): boolean {
  return severity !== 'info' && rule !== UNMANAGED_TRAFFIC;
}

export function endedFindings(target: Profile, settled: SettledProfile): string[] {
  const { declared, live, report } = settled;
  if (!report.resources.some(({ findings }) => findings.some(isMendable))) return [];
  const asLive = (part: Part): LivePart => ({ provisioning: 'Succeeded', ...part, shown: part.fields });
  const parts = new EditableProfile(target.all.map(asLive));
  const subjects = (sides: StateAndLive): string[] =>
    findingsAboutManaged(sides).map((finding) => subjectOf(finding.resource, finding));
  const remaining = new Set(subjects({ declared, live: { ...live, parts } }));
  return subjects(settled).filter((subject) => !remaining.has(subject));
}
