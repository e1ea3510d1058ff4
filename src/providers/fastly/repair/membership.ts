import { groupBy, unique } from '../../../core/collections.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { quoted, quotedList } from '../../../core/text/words.ts';
import { type Group, valueAt } from '../../../core/value/value.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import type { ManagedService } from '../../provider.ts';
import { codeChanges } from '../codegen/index.ts';
import {
  DROPPED_FROM_DIRECTOR,
  membershipAt,
  membershipPath,
  membersOf,
  NO_USABLE_BACKEND,
  weightOf,
} from '../compare/directors.ts';
import { activeVersion, isServing } from '../read/versions.ts';
import { asNewVersion, type NewVersion } from './new-version.ts';
import type { Situation } from './situation.ts';
import { shares } from './versioned/effect.ts';
import { withChanges } from './versioned/values.ts';

interface Serving extends Situation {
  content: Group;
  /** The same for wording, which must not give a secret weight away. */
  masked: Group;
  active: number;
  service: ManagedService;
}

/** One plan per director that lost members, and one per member that only live has: a removal never comes along. */
export function planMembership(situation: Situation, service: ManagedService): RepairPlan[] {
  const { live, clearContent: content, content: masked, compared, report } = situation;
  const active = activeVersion(live);
  // The repair ends in an activation, which must not be what switches a service on.
  if (!isServing(live) || active === undefined || !content || !masked) return [];
  const serving = { ...situation, content, masked, active, service };

  const differences = compared === active ? [...report.differences, ...report.absorbed] : [];
  const lost = [
    ...differences.filter(({ kind }) => kind === 'removed'),
    ...report.findings.filter(({ rule }) => rule === DROPPED_FROM_DIRECTOR),
  ]
    .flatMap((problem) =>
      [membershipAt(problem.path) ?? []]
        .flat()
        .map((member) => ({ ...member, subject: subjectOf(report.key, problem) })),
    )
    .filter(
      ({ director, backend }) =>
        valueAt(content, 'backend', backend) !== undefined && !membersOf(content, director).includes(backend),
    );
  const extra = differences.filter(({ kind }) => kind === 'added').flatMap(({ path }) => membershipAt(path) ?? []);

  return [
    ...[...groupBy(lost, ({ director }) => director)].map(([director, members]) =>
      addBack(
        serving,
        director,
        unique(members.map(({ backend }) => backend)),
        members.map(({ subject }) => subject),
      ),
    ),
    ...extra.flatMap(({ director, backend }) => takeOut(serving, director, backend)),
  ];
}

function addBack(serving: Serving, director: string, add: string[], subjects: string[]): RepairPlan {
  const { name, content, masked, report, active } = serving;
  const changes = add.map((backend) => ({ path: membershipPath({ director, backend }), to: backend }));
  const isUsable = add.some((backend) => weightOf(content, backend) > 0);
  const empty = report.findings.filter(
    ({ rule, path }) => isUsable && rule === NO_USABLE_BACKEND && path[1] === director,
  );
  return {
    ...inNewVersion(serving, changes),
    id: `add-members:${director}`,
    problem: `${quotedList(add)} dropped from director ${quoted(director)}`,
    resolves: [...subjects, ...empty.map((finding) => subjectOf(report.key, finding))],
    title: `Add ${quotedList(add)} back to director ${quoted(director)} on ${name}`,
    effect: `The director's traffic is shared by weight again: ${shares(withChanges(masked, changes), director) || 'no member has one'}. Weights and everything else stay as in v${active}.`,
    needsTypedName: false,
    aheadOfState: againstState(serving, changes),
  };
}

function takeOut(serving: Serving, director: string, backend: string): RepairPlan[] {
  const { name, content, masked, report } = serving;
  const members = membersOf(content, director).filter((member) => member !== backend);
  if (!members.some((member) => weightOf(content, member) > 0)) return [];
  const path = membershipPath({ director, backend });
  const changes = [{ path, from: backend }];
  return [
    {
      ...inNewVersion(serving, changes),
      id: `remove-member:${JSON.stringify([director, backend])}`,
      problem: `${quoted(backend)} joined director ${quoted(director)} outside state`,
      resolves: [subjectOf(report.key, { path })],
      title: `Take ${quoted(backend)} out of director ${quoted(director)} on ${name}`,
      effect: `${quoted(backend)} gets no more traffic from the director, which leaves ${shares(withChanges(masked, changes), director)}. The backend itself is kept.`,
      needsTypedName: true,
      aheadOfState: againstState(serving, changes),
    },
  ];
}

type SharedParts = NewVersion & Pick<RepairPlan, 'label' | 'changes' | 'alternatives'>;

function inNewVersion(serving: Serving, edits: Change[]): SharedParts {
  const { live, platform, active, content, report } = serving;
  const changes = edits.map((change) => ({ resource: report.key, ...change }));
  const revision = { service: live.id, platform, base: active, content, changes };
  return { ...asNewVersion(serving, revision), label: 'Fix membership', changes, alternatives: [] };
}

function againstState({ state, report, service }: Serving, changes: Change[]): RepairPlan['aheadOfState'] {
  const against = changes.filter(({ path, to }) => valueAt(state, ...path) !== to);
  return codeChanges(service.resources, report, against.map(differenceOf));
}
