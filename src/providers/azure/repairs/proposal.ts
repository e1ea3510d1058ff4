// Every repair is a target profile and some words. The steps, and all else that the dialog shows, follow from those.

import type { Change } from '../../../core/change.ts';
import { compareResource } from '../../../core/compare-resource.ts';
import { formatPath } from '../../../core/difference.ts';
import { maskPaths } from '../../../core/mask.ts';
import type { Fact, RepairPlan } from '../../../core/repair.ts';
import { subjectOf } from '../../../core/report.ts';
import { type Group, isGroup, isSameValue, toPlain, valueAt } from '../../../core/value.ts';
import { quotedList } from '../../../core/words.ts';
import { SHAPES } from '../fields/layouts.ts';
import { findingsIn } from '../findings.ts';
import { KINDS, rootOf, titleOf } from '../ids.ts';
import { isBusy, type LivePart } from '../live.ts';
import type { Part, Profile } from '../profile.ts';
import { codeFor, codeForDeletion } from './code-change.ts';
import { hostsLost, takesAway, warningsFor } from './consequences.ts';
import { changesBetween, overlaps } from './edits.ts';
import { type Move, movesBetween, planCourse } from './planner.ts';
import { reportAbout, type Situation, spelled } from './situation.ts';
import { awaitIdle, stepsFor } from './steps.ts';

const MISSING = { rule: 'resource-missing', path: [] };

export type Proposal = Pick<RepairPlan, 'id' | 'label' | 'problem' | 'title' | 'effect'> &
  Partial<Pick<RepairPlan, 'node' | 'selectable' | 'warnings' | 'needsTypedName' | 'obstacle' | 'undo'>> & {
    target: Profile;
  };

export function planOf(situation: Situation, { target, warnings = [], ...words }: Proposal): RepairPlan {
  const { live, mask, profiles } = situation;
  const { moves = [], obstacle = words.obstacle } = planCourse(live.parts, target);
  const overall = movesBetween(live.parts, target);
  const aheadOfState = overall.flatMap((move) => departures(move, situation));
  const touched = new Set(moves.flatMap(({ id }) => [id.key, rootOf(id).key]));
  const busy = [...live.parts.values()].filter(({ id, provisioning }) => touched.has(id.key) && isBusy(provisioning));
  const lost = hostsLost(live, target);
  return {
    undo: 'Set the values shown above back, in the portal or with an apply.',
    ...words,
    obstacle,
    confirmLabel: words.label,
    // Deleting a domain ends its findings too, but must never be proposed as their cure.
    resolves: obstacle || overall.some(({ to }) => !to) ? [] : resolvedBy(overall, target, situation),
    changes: overall.flatMap((move) => changesShown(move, situation)),
    steps: [...busy.map(awaitIdle), ...stepsFor(moves, { mask, spell: (id) => spelled(situation, id) })],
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

function shown(part: Part | undefined, { declared, mask }: Situation): Group | undefined {
  return part && maskPaths(part.fields, declared.get(part.id.key)?.owner.secretPaths ?? [], mask);
}

function changesShown({ id, from, to }: Move, situation: Situation): Change[] {
  const path = [KINDS[id.kind].noun, spelled(situation, id).name];
  return to ? changesBetween(shown(from, situation), shown(to, situation), path) : [{ path, from: 'exists' }];
}

function factsAbout(move: Move, situation: Situation): Fact[] {
  if (!move.from || !move.to) return [{ label: titleOf(move.id), value: move.from ? 'exists' : 'none' }];
  return changesShown(move, situation).map(({ path, from }) => ({
    label: formatPath(path),
    value: from === undefined ? 'none' : JSON.stringify(toPlain(from)),
  }));
}

function departures({ id, from, to }: Move, situation: Situation): RepairPlan['aheadOfState'] {
  const state = situation.declared.get(id.key);
  if (!state) return [];
  const { owner, layout } = state;
  if (!to) return [{ subject: subjectOf(owner.key, MISSING), codeChange: codeForDeletion(state) }];
  const changes = changesBetween(from?.fields, to.fields);
  return compareResource(SHAPES[layout].fields, owner, to.fields, situation.mask)
    .differences.filter(({ path }) => changes.some((change) => overlaps(change.path, path)))
    .map((difference) => ({
      subject: subjectOf(owner.key, difference),
      codeChange: codeFor(state, to, difference, situation),
    }));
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
        return isSameValue(after, state) || (state === undefined && isGone);
      })
      .map((difference) => subjectOf(report.key, difference));
  });
  return [...differences, ...endedFindings(target, situation)];
}

function endedFindings(target: Profile, situation: Situation): string[] {
  const { declared, live, report } = situation;
  if (report.resources.every(({ findings }) => findings.every(({ severity }) => severity === 'info'))) return [];
  const settled = (part: Part): LivePart => ({ provisioning: 'Succeeded', ...part, shown: part.fields });
  const parts = new Map([...target].map(([key, part]) => [key, settled(part)]));
  const subjects = (sides: Pick<Situation, 'declared' | 'live'>): string[] =>
    findingsIn(sides).map((finding) => subjectOf(finding.resource, finding));
  const remaining = new Set(subjects({ declared, live: { ...live, parts } }));
  return subjects(situation).filter((subject) => !remaining.has(subject));
}
