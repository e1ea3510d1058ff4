// What must come along with the chosen changes for the new version to be whole.
import { withAhead } from '../../../../core/diff/ahead.ts';
import { formatPath } from '../../../../core/diff/difference.ts';
import { subjectOf } from '../../../../core/diff/report.ts';
import { overlaps } from '../../../../core/episode/changes.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { isUnder } from '../../../../core/value/glob.ts';
import { type Group, isBlank, isWithin, keysAt, type Path, valueAt } from '../../../../core/value/value.ts';
import { membershipPath, membersOf } from '../../compare/directors.ts';
import type { Item } from '../item.ts';
import type { Situation } from '../situation.ts';
import { titleOf } from './parts.ts';
import { type BrokenUse, brokenUses } from './references.ts';
import { withChanges } from './values.ts';

interface Need {
  path: Path;
  because: string;
  /** For one that is no difference of its own, because another implies it. */
  implied?: Pick<Change, 'from' | 'to'>;
}

export interface Completed {
  changes: Change[];
  obstacle?: string;
}

/** Fastly refuses an object that has both sides of one of these. */
const RIVALS = [
  [['compression_codec'], ['gzip_level']],
  [
    ['iam_role', 's3_iam_role'],
    ['access_key', 'secret_key', 's3_access_key', 's3_secret_key'],
  ],
].flatMap(([one = [], other = []]) => [
  { fields: one, rivals: other },
  { fields: other, rivals: one },
]);

export function withPrerequisites(chosen: Change[], items: Item[], content: Group, situation: Situation): Completed {
  const intended = withAhead(situation.state, [], situation.report);
  const known = [
    withChanges(
      intended,
      items.filter(({ isAbsorbed, isRemoval }) => isAbsorbed && !isRemoval).map(({ change }) => change),
    ),
    content,
  ];
  const changes = [...chosen];
  for (;;) {
    const after = withChanges(content, changes);
    const broken = brokenUses(content, after, known);
    const needs = [
      ...broken.flatMap((use) => needOfUse(use, content, items)),
      ...memberships(changes, after, intended, situation),
      ...oneMainVcl(changes, after, intended),
      ...rivalFields(changes, items),
    ].filter((need) => !changes.some(({ path }) => overlaps(path, need.path)));
    if (needs.length === 0) return { changes, obstacle: broken[0] ? stillUsed(broken[0]) : nameClash(after) };
    for (const need of needs) {
      const met = changeFor(need, items, situation);
      if (typeof met === 'string') return { changes, obstacle: met };
      if (!changes.some(({ path }) => overlaps(path, met.path))) changes.push(met);
    }
  }
}

function stillUsed({ user, used }: BrokenUse): string {
  return `The ${titleOf(used)} cannot be deleted, because ${titleOf(user)} still uses it. Tick what ends that use too, or leave it out.`;
}

/** Both kinds of snippet share their names. */
export function nameClash(after: Group): string | undefined {
  const name = keysAt(after, 'snippet').find((one) => keysAt(after, 'dynamicsnippet').includes(one));
  return (
    name &&
    `The ${titleOf(['snippet', name])} and the ${titleOf(['dynamicsnippet', name])} cannot both exist. Tick the removal of the one that only live has too.`
  );
}

/** The change that meets a need, or why there is none. */
function changeFor({ path, because, implied }: Need, items: Item[], situation: Situation): Change | string {
  // A need never brings along a deletion of what holds it.
  const item = items.find(
    ({ change }) => isWithin(path, change.path) && (change.to !== undefined || change.path.length === path.length),
  );
  const needed = `${formatPath(path)} must change too, because ${because}`;
  if (isHeld(path, situation)) return `${needed}, but it is held. Release that hold, or leave out what needs it.`;
  if (isIgnored(path, situation))
    return `${needed}, but it is ignored: something else owns it. Leave out what needs it.`;
  if (item?.blockedReason) return `${needed}. ${item.blockedReason}`;
  const change = item?.change ?? (implied && { resource: situation.report.key, path, ...implied });
  return change
    ? { ...change, neededBecause: because }
    : `${needed}, but that is no difference that a restore may write. Leave out what needs it.`;
}

function isHeld(path: Path, { held, report }: Situation): boolean {
  return held.includes(subjectOf(report.key, { path }));
}

function isIgnored(path: Path, { ignores }: Situation): boolean {
  return ignores.some((ignore) => isUnder(path, ignore.path));
}

/** What is used comes back. A deleted backend leaves its directors, and any other use stops a deletion. */
function needOfUse({ user, used }: BrokenUse, content: Group, items: Item[]): Need[] {
  if (valueAt(content, ...used) === undefined) return [{ path: used, because: `${titleOf(user)} uses it` }];
  const path = membershipPath({ director: user[1], backend: used[1] });
  const isExtraMember = user[0] === 'director' && items.some(({ change }) => String(change.path) === String(path));
  return isExtraMember ? [{ path, because: `${titleOf(used)} is deleted` }] : [];
}

/** A recreated backend rejoins its directors, unless something else owns their members. */
function memberships(changes: Change[], after: Group, intended: Group, situation: Situation): Need[] {
  return changes
    .filter(({ path, to }) => path[0] === 'backend' && path.length === 2 && to !== undefined)
    .flatMap(({ path: [, backend = ''] }) =>
      keysAt(after, 'director')
        .filter((director) => membersOf(intended, director).includes(backend))
        .map((director) => ({
          path: membershipPath({ director, backend }),
          because: `${titleOf(['backend', backend])} left its director when it was deleted`,
          implied: { to: backend },
        })),
    )
    .filter(({ path }) => !isIgnored(path, situation));
}

function oneMainVcl(changes: Change[], after: Group, state: Group): Need[] {
  if (!changes.some(({ path }) => path[0] === 'vcl')) return [];
  const mainsOf = (version: Group): string[] =>
    keysAt(version, 'vcl').filter((name) => valueAt(version, 'vcl', name, 'main') === true);
  const mains = mainsOf(after);
  if (mains.length === 1 || keysAt(after, 'vcl').length === 0) return [];
  const because = 'exactly one VCL file is the main one';
  return mains.length === 0
    ? mainsOf(state).map((name) => ({ path: ['vcl', name, 'main'], because }))
    : mains.map((name) => ({ path: ['vcl', name, 'main'], because, implied: { from: true, to: false } }));
}

function rivalFields(changes: Change[], items: Item[]): Need[] {
  return changes.flatMap(({ path: [block = '', name = '', field = ''], to }) => {
    const { rivals = [] } = RIVALS.find(({ fields }) => fields.includes(field)) ?? {};
    if (to === undefined || isBlank(to)) return [];
    return rivals
      .map((rival) => ({ path: [block, name, rival], because: `Fastly does not allow it beside ${field}` }))
      .filter(({ path }) => items.some(({ change }) => isWithin(change.path, path)));
  });
}
