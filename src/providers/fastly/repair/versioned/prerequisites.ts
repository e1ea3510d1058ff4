// What must come along with the chosen changes for the new version to be whole.

import { groupBy } from '../../../../core/collections.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { isUnder } from '../../../../core/value/glob.ts';
import { PathIndex } from '../../../../core/value/path-index.ts';
import { type Group, isBlank, keysAt, type Path, valueAt } from '../../../../core/value/value.ts';
import type { Need, Restorable } from '../../../kit/repair/driver.ts';
import { withChanges } from '../../../kit/repair/edits.ts';
import { membershipPath, membersOf } from '../../compare/directors.ts';
import type { SettledService } from '../settled.ts';
import { titleOf } from './parts.ts';
import { type BrokenUse, brokenUses } from './references.ts';

export interface Versions {
  /** The active one. */
  content: Group;
  /** State, with what repairs have set ahead of it. */
  intended: Group;
  /** Those whose objects VCL may name. */
  known: Group[];
}

interface Requirement {
  path: Path;
  because: string;
  /** For one that is no difference of its own, because another implies it. */
  implied?: Pick<Change, 'from' | 'to'>;
}

type Items = PathIndex<{ path: Path; item: Restorable }>;

/** Fastly refuses an object that has both sides of one of these. */
const EXCLUSIVE = [
  [['compression_codec'], ['gzip_level']],
  [
    ['iam_role', 's3_iam_role'],
    ['access_key', 'secret_key', 's3_access_key', 's3_secret_key'],
  ],
].flatMap(([one = [], other = []]) => [
  { fields: one, excluded: other },
  { fields: other, excluded: one },
]);

export function needsOf(
  changes: Change[],
  all: Restorable[],
  versions: Versions,
  { report, ignores }: SettledService,
): Need<Restorable>[] {
  const { content, intended, known } = versions;
  const items: Items = new PathIndex(all.map((item) => ({ path: item.change.path, item })));
  const [after, changed] = [withChanges(content, changes), new PathIndex(changes)];
  const resource = report.key;
  const itemFor = ({ path, implied }: Requirement): Restorable | undefined => {
    // A need never brings along a deletion of what holds it.
    const holder = items.holding(path)?.item;
    const item = holder?.change.to === undefined ? items.at(path)?.item : holder;
    const subject = subjectOf(resource, { path });
    return item ?? (implied && { subject, change: { resource, path, ...implied } });
  };
  return [
    ...brokenUses(content, after, known).flatMap((use) => needOfUse(use, content, items)),
    // Unless something else owns the director's members.
    ...memberships(changes, after, intended).filter(({ path }) => !ignores.some((one) => isUnder(path, one.path))),
    ...oneMainVcl(changes, after, intended),
    ...excludedFields(changes, items),
  ]
    .filter(({ path }) => changed.overlapping(path).length === 0)
    .map((one) => ({ options: [{ resource, path: one.path, item: itemFor(one) }], because: one.because }));
}

/** What is still wrong with a version once all that can come along has. */
export function whyBroken(changes: Change[], { content, known }: Versions): string | undefined {
  const after = withChanges(content, changes);
  const [use] = brokenUses(content, after, known);
  return use
    ? `The ${titleOf(use.used)} cannot be deleted, because ${titleOf(use.user)} still uses it. Tick what ends that use too, or leave it out.`
    : nameClash(after);
}

/** Both kinds of snippet share their names. */
export function nameClash(after: Group): string | undefined {
  const name = keysAt(after, 'snippet').find((one) => valueAt(after, 'dynamicsnippet', one));
  return (
    name &&
    `The ${titleOf(['snippet', name])} and the ${titleOf(['dynamicsnippet', name])} cannot both exist. Tick the removal of the one that only live has too.`
  );
}

/** What is used comes back. A deleted backend leaves its directors, and any other use stops a deletion. */
function needOfUse({ user, used }: BrokenUse, content: Group, items: Items): Requirement[] {
  if (valueAt(content, ...used) === undefined) return [{ path: used, because: `${titleOf(user)} uses it` }];
  const path = membershipPath({ director: user[1], backend: used[1] });
  const isExtraMember = user[0] === 'director' && items.at(path);
  return isExtraMember ? [{ path, because: `${titleOf(used)} is deleted` }] : [];
}

/** A recreated backend rejoins its directors. */
function memberships(changes: Change[], after: Group, intended: Group): Requirement[] {
  const members = keysAt(after, 'director').flatMap((director) =>
    membersOf(intended, director).map((backend) => ({ director, backend })),
  );
  const byBackend = groupBy(members, ({ backend }) => backend);
  return changes
    .filter(({ path, to }) => path[0] === 'backend' && path.length === 2 && to !== undefined)
    .flatMap(({ path: [, backend = ''] }) => byBackend.get(backend) ?? [])
    .map((member) => ({
      path: membershipPath(member),
      because: `${titleOf(['backend', member.backend])} left its director when it was deleted`,
      implied: { to: member.backend },
    }));
}

export function mainFilesIn(version: Group): string[] {
  return keysAt(version, 'vcl').filter((name) => valueAt(version, 'vcl', name, 'main') === true);
}

function oneMainVcl(changes: Change[], after: Group, state: Group): Requirement[] {
  if (!changes.some(({ path }) => path[0] === 'vcl')) return [];
  const mains = mainFilesIn(after);
  if (mains.length === 1 || keysAt(after, 'vcl').length === 0) return [];
  const because = 'exactly one VCL file is the main one';
  return mains.length === 0
    ? mainFilesIn(state).map((name) => ({ path: ['vcl', name, 'main'], because }))
    : mains.map((name) => ({ path: ['vcl', name, 'main'], because, implied: { from: true, to: false } }));
}

function excludedFields(changes: Change[], items: Items): Requirement[] {
  return changes.flatMap(({ path: [block = '', name = '', field = ''], to }) => {
    const { excluded = [] } = EXCLUSIVE.find(({ fields }) => fields.includes(field)) ?? {};
    if (to === undefined || isBlank(to)) return [];
    return excluded
      .map((other) => ({ path: [block, name, other], because: `Fastly does not allow it beside ${field}` }))
      .filter(({ path }) => items.at(path));
  });
}
