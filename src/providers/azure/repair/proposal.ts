// Every repair is a target profile and some words. The steps, and all else that the dialog shows, follow from those.

import { unique } from '../../../core/collections.ts';
import { withAhead } from '../../../core/diff/ahead.ts';
import { compareResource } from '../../../core/diff/compare-resource.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { overlaps } from '../../../core/episode/changes.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { Fact, RepairPlan } from '../../../core/repair/repair.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { quotedList } from '../../../core/text/words.ts';
import { isGroup, isSameValue, type Path, toPlain, valueAt } from '../../../core/value/value.ts';
import { codeOf } from '../../kit/codegen/code-changes.ts';
import { codeChanges } from '../codegen/index.ts';
import { SHAPES } from '../fields/layouts.ts';
import { findingsAboutManaged } from '../findings/index.ts';
import { UNMANAGED_TRAFFIC } from '../findings/unmanaged-traffic.ts';
import { type ArmId, KINDS, rootOf, titleOf } from '../ids.ts';
import type { Part, Profile } from '../profile.ts';
import { isBusy, type LivePart } from '../read/live.ts';
import { changesIn } from './changes.ts';
import { hostsLost, takesAway, warningsFor } from './consequences.ts';
import { changesBetween } from './edits.ts';
import { MISSING } from './items.ts';
import { lossesIn, lossOfUnmodelled, unmodelledLost, whyUnsafeToWrite } from './losses.ts';
import { type Move, movesBetween, planCourse } from './planner.ts';
import type { Needed } from './prerequisites.ts';
import { reportAbout, type Situation, spelled } from './situation.ts';
import { awaitIdle, stepsFor } from './steps.ts';

export type Proposal = Pick<RepairPlan, 'id' | 'label' | 'problem' | 'title' | 'effect'> &
  Partial<Pick<RepairPlan, 'node' | 'selectable' | 'warnings' | 'needsTypedName' | 'obstacle' | 'undo'>> & {
    target: Profile;
    /** What comes along although nobody chose it. */
    needed?: readonly Needed[];
    /** Where it departs from state, that is drift, and no decision that the code should follow. */
    leavesDrift?: boolean;
  };

export function planOf(situation: Situation, proposal: Proposal): RepairPlan {
  const { target, warnings = [], needed = [], leavesDrift, ...words } = proposal;
  const { live, profiles } = situation;
  const course = planCourse(live.parts, target);
  const unsafe = course.moves?.map(({ id }) => whyUnsafeToWrite(id, situation)).find(Boolean);
  const { moves = [], obstacle = words.obstacle } = unsafe ? { obstacle: unsafe } : course;
  const overall = movesBetween(live.parts, target);
  const aheadOfState = leavesDrift ? [] : overall.flatMap((move) => departures(move, situation));
  const touched = new Set(moves.flatMap(({ id }) => [id.key, rootOf(id).key]));
  const busy = [...live.parts.values()].filter(({ id, provisioning }) => touched.has(id.key) && isBusy(provisioning));
  const lost = hostsLost(live, target);
  const irreversible = overall.flatMap((move) => {
    const [{ id }, changes] = [move, changesIn(move, situation)];
    return [...lossesIn(id, changes, situation), ...lossOfUnmodelled(id, unmodelledLost(id, changes, situation))];
  });
  const secrets = unique(moves.flatMap((move) => changesIn(move, situation)).flatMap(({ to }) => digestsIn(to)));
  return {
    undo:
      irreversible.length > 0
        ? 'Driftline cannot undo this repair. Note the live values in the portal first, if you may want them back.'
        : 'Undo, on the finished repair, sets these values back unless one of them has changed since.',
    ...words,
    obstacle,
    confirmLabel: words.label,
    // Deleting a domain ends its findings too, but must never be proposed as their cure.
    resolves: obstacle || overall.some(({ to }) => !to) ? [] : resolvedBy(overall, target, situation),
    changes: overall.flatMap((move) => changesShown(move, needed, situation)),
    irreversible: irreversible.length > 0 ? irreversible : undefined,
    secretsFromState: secrets.length > 0 ? secrets : undefined,
    steps: [...busy.map(awaitIdle), ...stepsFor(moves, { ...situation, spell: (id) => spelled(situation, id) })],
    propagation: 'The edge follows in 3 to 20 minutes.',
    warnings: [
      ...warnings,
      ...(profiles.length > 0
        ? [`This WAF policy protects ${quotedList(profiles)}. The change reaches everything that it protects.`]
        : []),
      ...(lost.length > 0 ? [`No route answers on ${quotedList(lost)} afterwards.`] : []),
      ...warningsFor(moves, live, target),
      ...(aheadOfState.length > 0
        ? ['This departs from state, so the next apply undoes it unless the code changes too.']
        : []),
    ],
    needsTypedName: words.needsTypedName === true || moves.some(takesAway),
    switchesOn: situation.report.serving === 'no' || undefined,
    aheadOfState,
    basis: overall.flatMap((move) => factsAbout(move, situation)),
    alternatives: [],
  };
}

/** Offers the first plan, and leads from each of them to the others that are possible. */
export function withChoices(first: RepairPlan, choices: readonly RepairPlan[]): RepairPlan[] {
  const possible = choices.filter(({ obstacle }) => !obstacle);
  const reachable = first.obstacle ? possible : [first, ...possible];
  return [first, ...possible].map((plan) => ({
    ...plan,
    isAlternative: plan !== first || undefined,
    alternatives: reachable.filter((other) => other !== plan).map(({ id, title }) => ({ id, label: title })),
  }));
}

/** An object that no state manages has no resource to be shown under, so its path names it. */
function changesShown(move: Move, needed: readonly Needed[], situation: Situation): Change[] {
  return changesIn(move, situation).map(({ resource, path, from, to }) => ({
    resource,
    path: resource ? path : fullPath(move.id, path, situation),
    from: move.to ? from : 'exists',
    to,
    neededBecause: needed.find((item) => item.id.key === move.id.key && overlaps(item.path, path))?.neededBecause,
  }));
}

function fullPath(id: ArmId, path: Path, situation: Situation): Path {
  return [KINDS[id.kind].noun, spelled(situation, id).name, ...path];
}

function factsAbout(move: Move, situation: Situation): Fact[] {
  if (!move.from || !move.to) return [{ label: titleOf(move.id), value: move.from ? 'exists' : 'none' }];
  return changesIn(move, situation).map(({ path, from }) => ({
    label: formatPath(fullPath(move.id, path, situation)),
    value: from === undefined ? 'none' : JSON.stringify(toPlain(from)),
  }));
}

function departures({ id, from, to }: Move, situation: Situation): RepairPlan['aheadOfState'] {
  const state = situation.declared.get(id.key);
  const report = reportAbout(situation, id);
  if (!state || !report) return [];
  const { owner, layout } = state;
  if (!to) return [{ subject: subjectOf(owner.key, MISSING), codeChange: codeOf({ resource: owner }) }];
  const changes = changesBetween(from?.fields, to.fields);
  const { differences } = compareResource(SHAPES[layout].fields, owner, to.fields, situation.mask);
  const made = differences.filter(({ path }) => changes.some((change) => overlaps(change.path, path)));
  return codeChanges(situation.service.resources, report, made);
}

function resolvedBy(moves: readonly Move[], target: Profile, situation: Situation): string[] {
  const differences = moves.flatMap(({ id, from, to }) => {
    const report = reportAbout(situation, id);
    if (!report || !to) return [];
    if (!from) return [subjectOf(report.key, MISSING)];
    return [...report.differences, ...report.absorbed]
      .filter(({ path, state }) => {
        const after = valueAt(to.fields, ...path);
        const isGone = isGroup(after) && Object.keys(after.entries).length === 0;
        return isSameValue(after, withAhead(state, path, report)) || (state === undefined && isGone);
      })
      .map((difference) => subjectOf(report.key, difference));
  });
  return [...differences, ...endedFindings(target, situation)];
}

function endedFindings(target: Profile, situation: Situation): string[] {
  const { declared, live, report } = situation;
  const isMendable = ({ rule, severity }: Finding): boolean => severity !== 'info' && rule !== UNMANAGED_TRAFFIC;
  if (!report.resources.some(({ findings }) => findings.some(isMendable))) return [];
  const settled = (part: Part): LivePart => ({ provisioning: 'Succeeded', ...part, shown: part.fields });
  const parts = new Map([...target].map(([key, part]) => [key, settled(part)]));
  const subjects = (sides: Pick<Situation, 'declared' | 'live'>): string[] =>
    findingsAboutManaged(sides).map((finding) => subjectOf(finding.resource, finding));
  const remaining = new Set(subjects({ declared, live: { ...live, parts } }));
  return subjects(situation).filter((subject) => !remaining.has(subject));
}
