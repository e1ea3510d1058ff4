import { groupBy, unique } from '../../../core/collections.ts';
import { quoteHcl } from '../../../core/hcl.ts';
import type { RepairPlan } from '../../../core/repair.ts';
import { subjectOf } from '../../../core/report.ts';
import { type Group, valueAt } from '../../../core/value.ts';
import { quoted, quotedList } from '../../../core/words.ts';
import {
  DROPPED_FROM_DIRECTOR,
  membershipAt,
  membershipPath,
  membersOf,
  NO_USABLE_BACKEND,
  weightOf,
} from '../directors.ts';
import { activeVersion, isServing } from '../versions.ts';
import { EDGE_LAG, type Situation, versionFacts } from './situation.ts';
import { type MembershipEdit, newVersionSteps } from './steps.ts';

interface Serving extends Situation {
  content: Group;
  active: number;
}

/** One plan per director that lost members, and one per member that only live has: a removal never comes along. */
export function planMembership(situation: Situation): RepairPlan[] {
  const { live, content, compared, report } = situation;
  const active = activeVersion(live);
  // The repair ends in an activation, which must not be what switches a service on.
  if (!isServing(live) || active === undefined || !content) return [];
  const serving = { ...situation, content, active };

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
  const { name, content, state, report, active } = serving;
  const members = [...membersOf(content, director), ...add].sort();
  const isUsable = add.some((backend) => weightOf(content, backend) > 0);
  const empty = report.findings.filter(
    ({ rule, path }) => isUsable && rule === NO_USABLE_BACKEND && path[1] === director,
  );
  return {
    ...inNewVersion(serving, { director, add, remove: [], members }),
    id: `add-members:${director}`,
    problem: `${quotedList(add)} dropped from director ${quoted(director)}`,
    resolves: [...subjects, ...empty.map((finding) => subjectOf(report.key, finding))],
    title: `Add ${quotedList(add)} back to director ${quoted(director)} on ${name}`,
    changes: add.map((backend) => ({ path: membershipPath({ director, backend }), to: backend })),
    effect: `The director's traffic is shared by weight again: ${shares(content, members)}. Weights and everything else stay as in v${active}.`,
    needsTypedName: false,
    aheadOfState: add
      .filter((backend) => !membersOf(state, director).includes(backend))
      .map((backend) => ({
        subject: subjectOf(report.key, { path: membershipPath({ director, backend }) }),
        codeChange: codeFor(director, members),
      })),
  };
}

function takeOut(serving: Serving, director: string, backend: string): RepairPlan[] {
  const { name, content, state, report } = serving;
  const members = membersOf(content, director).filter((member) => member !== backend);
  if (!members.some((member) => weightOf(content, member) > 0)) return [];
  const path = membershipPath({ director, backend });
  return [
    {
      ...inNewVersion(serving, { director, add: [], remove: [backend], members }),
      id: `remove-member:${JSON.stringify([director, backend])}`,
      problem: `${quoted(backend)} joined director ${quoted(director)} outside state`,
      resolves: [subjectOf(report.key, { path })],
      title: `Take ${quoted(backend)} out of director ${quoted(director)} on ${name}`,
      changes: [{ path, from: backend }],
      effect: `${quoted(backend)} gets no more traffic from the director, which leaves ${shares(content, members)}. The backend itself is kept.`,
      needsTypedName: true,
      aheadOfState: membersOf(state, director).includes(backend)
        ? [{ subject: subjectOf(report.key, { path }), codeChange: codeFor(director, members) }]
        : [],
    },
  ];
}

type SharedParts = Pick<
  RepairPlan,
  'label' | 'confirmLabel' | 'steps' | 'undo' | 'propagation' | 'warnings' | 'basis' | 'alternatives'
>;

function inNewVersion(serving: Serving, edit: MembershipEdit): SharedParts {
  const { live, platform, active, recorded } = serving;
  const isPending = recorded.pending !== undefined && recorded.pending > active;
  return {
    label: 'Fix membership',
    confirmLabel: 'Activate new version',
    steps: newVersionSteps(live, platform, active, edit),
    undo: `Activate v${active} again in Fastly's console. It is kept as it is.`,
    propagation: EDGE_LAG,
    warnings: isPending
      ? [`The pending v${recorded.pending} is left as it is, so activating it later replaces this repair.`]
      : [],
    basis: versionFacts(serving),
    alternatives: [],
  };
}

function shares(content: Group, members: string[]): string {
  const total = members.reduce((sum, backend) => sum + weightOf(content, backend), 0) || 1;
  return members
    .map((backend) => `${quoted(backend)} ${Math.round((100 * weightOf(content, backend)) / total)}%`)
    .join(', ');
}

function codeFor(director: string, members: string[]): string {
  return [
    'director {',
    `  name     = ${quoteHcl(director)}`,
    `  backends = [${members.map(quoteHcl).join(', ')}]`,
    '}',
  ].join('\n');
}
