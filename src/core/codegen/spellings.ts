// Differences as changes to code. A CDN spells only its snippets: the changes are what differs between the snippet that
// keeps the live value and the one that would keep state's.
import type { CodeStep } from '../code/code.ts';
import { groupBy } from '../collections.ts';
import { type Difference, reversed } from '../diff/difference.ts';
import { hasPlaceholder } from '../secrets/placeholder.ts';
import { canonicalJson } from '../value/json.ts';
import { isGroup, isSecret, isUnknown, isUnreadable, type Value } from '../value/value.ts';
import { type Changes, changesBetween } from './changes.ts';
import { type Keeping, type KeepLive, withSide } from './keeping.ts';
import { mapping, partial } from './syntax.ts';

/** Differences that are kept together or not at all. */
export interface Spelling extends Changes {
  differences: readonly Difference[];
}

/** Each spelling copies its resource, so more than these are spelt as one. */
const MOST_APART = 200;

const SECRET = 'The live value holds a secret, and Driftline writes none into code.';
const UNREAD = 'The live value cannot be read.';
const UNSPELT = 'Driftline does not know how code would say this.';

export function spellingsOf(keepLive: KeepLive, keeping: Keeping): Spelling[] {
  const { resource, differences } = keeping;
  // State has the live side of what it has absorbed.
  const earlier = { ...keeping, kept: withSide(resource.fields, differences, 'state') };
  const spell = (some: readonly Difference[]): Spelling => spellingOf(keepLive, earlier, some);
  if (differences.length > MOST_APART) return [spell(differences)];
  return overlapping(differences.map((one) => spell([one]))).flatMap((together) =>
    together.length > 1 ? spell(together.flatMap((one) => one.differences)) : together,
  );
}

/** `earlier.kept` is what the code is taken to say. */
export function spellingOf(keepLive: KeepLive, earlier: Keeping, differences: readonly Difference[]): Spelling {
  const before = keepLive({ ...earlier, differences: differences.map(reversed), beside: [] });
  const after = keepLive({ ...earlier, differences, kept: withSide(earlier.kept, differences, 'live') });
  const all = after.map(({ resource: { address }, members }): Changes => {
    if (!members) return { changes: [{ address, path: [] }], recorded: [], obstacles: [] };
    const was = before.find(({ resource }) => resource.address === address)?.members ?? [];
    return changesBetween(address, partial(mapping(was)), partial(mapping(members)));
  });
  const changes = all.flatMap((one) => one.changes);
  const obstacles = [
    ...differences.flatMap(({ path, live }) => (path.some(hasPlaceholder) ? SECRET : whyWithheld(live))),
    ...after.flatMap(({ obstacle }) => obstacle ?? []),
    ...all.flatMap((one) => one.obstacles),
    ...(changes.length === 0 ? [UNSPELT] : []),
  ];
  return { differences, changes, recorded: all.flatMap((one) => one.recorded), obstacles };
}

function whyWithheld(value: Value | undefined): string[] {
  if (isGroup(value))
    return Object.entries(value.entries).flatMap(([key, inner]) => (hasPlaceholder(key) ? SECRET : whyWithheld(inner)));
  return isSecret(value) ? [SECRET] : isUnreadable(value) || isUnknown(value) ? [UNREAD] : [];
}

/** Groups those that change the same place, or one inside it. A list is one place, since its order may matter. */
function overlapping(spellings: readonly Spelling[]): Spelling[][] {
  const places = spellings.map(({ changes }) =>
    changes.map(({ address, path }) =>
      [address, ...withoutMember(path)].map((step) => `${canonicalJson(step)},`).join(''),
    ),
  );
  const groups = spellings.map((_, index) => index);
  for (const [index, own] of places.entries())
    for (const [other, theirs] of places.slice(0, index).entries()) {
      if (!own.some((a) => theirs.some((b) => a.startsWith(b) || b.startsWith(a)))) continue;
      const [from, to = other] = [groups[index], groups[other]];
      for (const [member, group] of groups.entries()) if (group === from) groups[member] = to;
    }
  const numbered = spellings.map((spelling, index) => ({ spelling, group: String(groups[index]) }));
  return [...groupBy(numbered, ({ group }) => group).values()].map((all) => all.map(({ spelling }) => spelling));
}

function withoutMember(path: readonly CodeStep[]): readonly CodeStep[] {
  const last = path.at(-1);
  return typeof last === 'object' && 'member' in last ? path.slice(0, -1) : path;
}
