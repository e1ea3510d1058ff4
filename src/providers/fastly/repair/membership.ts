import { groupBy, unique } from '../../../core/collections.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { Change } from '../../../core/repair/change.ts';
import { quoted, quotedList } from '../../../core/text/words.ts';
import { type Group, valueAt } from '../../../core/value/value.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import type { Action, Compiled } from '../../kit/repair/driver.ts';
import { withChanges } from '../../kit/repair/edits.ts';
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
import type { SettledService } from './settled.ts';
import { asNewVersion } from './steps.ts';
import { shares } from './versioned/effect.ts';

interface ServingService extends SettledService {
  content: Group;
  /** The same for wording, which must not give a secret weight away. */
  masked: Group;
  active: number;
}

/** One repair per director that lost members, and one per member that only live has: a removal never comes along. */
export function membershipFixes(settled: SettledService): Action[] {
  const { live, clearContent: content, content: masked, compared, report } = settled;
  const active = activeVersion(live);
  // The repair ends in an activation, which must not be what switches a service on.
  if (!isServing(live) || active === undefined || !content || !masked) return [];
  const serving = { ...settled, content, masked, active };

  const differences = compared === active ? [...report.differences, ...report.absorbed] : [];
  const lost = [
    ...differences.filter(({ kind }) => kind === 'removed'),
    ...report.findings.filter(({ rule }) => rule === DROPPED_FROM_DIRECTOR),
  ].flatMap((problem) => {
    const member = membershipAt(problem.path);
    const canRejoin = member && valueAt(content, 'backend', member.backend) !== undefined;
    const isOut = canRejoin && !membersOf(content, member.director).includes(member.backend);
    return isOut ? { ...member, subject: subjectOf(report.key, problem) } : [];
  });
  const extra = differences.filter(({ kind }) => kind === 'added').flatMap(({ path }) => membershipAt(path) ?? []);

  return [
    ...[...groupBy(lost, ({ director }) => director)].map(([director, members]) => addBack(serving, director, members)),
    ...extra.flatMap(({ director, backend }) => takeOut(serving, director, backend)),
  ];
}

const FIX = { label: 'Fix membership', standsIn: true };

function addBack(serving: ServingService, director: string, lost: { backend: string; subject: string }[]): Action {
  const { name, content, masked, report, active } = serving;
  const add = unique(lost.map(({ backend }) => backend));
  const changes = add.map((backend) => ({ path: membershipPath({ director, backend }), to: backend }));
  const isUsable = add.some((backend) => weightOf(content, backend) > 0);
  const empty = report.findings.filter(
    ({ rule, path }) => isUsable && rule === NO_USABLE_BACKEND && path[1] === director,
  );
  return {
    ...FIX,
    id: `add-members:${director}`,
    problem: `${quotedList(add)} dropped from director ${quoted(director)}`,
    resolves: [...lost.map(({ subject }) => subject), ...empty.map((finding) => subjectOf(report.key, finding))],
    compile: () => ({
      ...inNewVersion(serving, changes),
      title: `Add ${quotedList(add)} back to director ${quoted(director)} on ${name}`,
      effect: `The director's traffic is shared by weight again: ${shares(withChanges(masked, changes), director) || 'no member has one'}. Weights and everything else stay as in v${active}.`,
    }),
  };
}

function takeOut(serving: ServingService, director: string, backend: string): Action[] {
  const { name, content, masked, report } = serving;
  if (!membersOf(content, director).some((member) => member !== backend && weightOf(content, member) > 0)) return [];
  const path = membershipPath({ director, backend });
  const changes = [{ path, from: backend }];
  return [
    {
      ...FIX,
      id: `remove-member:${JSON.stringify([director, backend])}`,
      problem: `${quoted(backend)} joined director ${quoted(director)} outside state`,
      resolves: [subjectOf(report.key, { path })],
      compile: () => ({
        ...inNewVersion(serving, changes),
        title: `Take ${quoted(backend)} out of director ${quoted(director)} on ${name}`,
        effect: `${quoted(backend)} gets no more traffic from the director, which leaves ${shares(withChanges(masked, changes), director)}. The backend itself is kept.`,
        needsTypedName: true,
      }),
    },
  ];
}

function inNewVersion(serving: ServingService, edits: Change[]): Omit<Compiled, 'title' | 'effect'> {
  const { live, platform, active, content, state, report, resources } = serving;
  const changes = edits.map((change) => ({ resource: report.key, ...change }));
  const againstState = edits.filter(({ path, to }) => valueAt(state, ...path) !== to);
  return {
    ...asNewVersion(serving, { service: live.id, platform, base: active, content, changes }),
    aheadOfState: codeChanges(resources, report, againstState.map(differenceOf)),
  };
}
