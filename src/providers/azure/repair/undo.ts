// The target of an undo is today's profile with a repair's writes read backwards, so all else stays as it is now.

import { withAhead } from '../../../core/diff/ahead.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import { type Change, inverseOf } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { isBlank, isGroup, isSameValue, keysAt, valueAt } from '../../../core/value/value.ts';
import type { Reversal } from '../../kit/repair/driver.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { changedSince } from '../../kit/write/undo.ts';
import { SHAPES } from '../fields/layouts.ts';
import { titleOf } from '../ids.ts';
import { EditableProfile, type Part, type Profile, RULE_SET_ORDER, RULE_SETS, ruleSetOrderIn } from '../profile.ts';
import { opensDefaultDomain } from './consequences.ts';
import { areInForce, changesIn, type Edit, edited, isRemoval } from './edits.ts';
import { Write } from './intents.ts';
import { MISSING } from './items.ts';
import { lossesIn, placeOf } from './losses.ts';
import { type Move, movesBetween } from './planner.ts';
import { compileTarget, endedFindings } from './proposal.ts';
import { blindnessOf, differencesIn, reportAbout, type SettledProfile } from './settled.ts';

const DRIFTS_AGAIN = 'What the repair put right differs from state again afterwards, and is reported as drift.';

export async function reverse(repair: Repair, settled: SettledProfile): Promise<Reversal> {
  const { parts } = settled.live;
  const earlier = new EditableProfile<Part>(parts.all);
  let obstacle = blindnessOf(settled);
  // Whether one of them reached Azure is for the fresh read to say.
  for (const { intent } of sentWrites(repair).toReversed())
    obstacle ??= takeBack(Write.parse(intent), earlier, settled);
  const target = obstacle ? parts : earlier;
  const moves = movesBetween(parts, target);
  const recreated = moves.filter(({ from }) => !from);
  const warnings = [
    ...(moves.length > 0 && repair.plan.resolves.length > 0 ? [DRIFTS_AGAIN] : []),
    ...recreated.map(({ id }) => `The ${titleOf(id)} comes back with only the settings that Driftline compares.`),
  ];
  const compiled = compileTarget(settled, { target, warnings, leavesDrift: true });
  const isDrastic = moves.some((move) => opensDefaultDomain(move) || changesIn(move, settled).some(isRemoval));
  return {
    ...compiled,
    obstacle: compiled.obstacle ?? obstacle,
    effect: 'These values go back to what they were before the repair, and everything else stays as it is now.',
    // Deleting a domain ends its findings too, but is never their cure.
    resolves: compiled.obstacle || obstacle || moves.some(({ to }) => !to) ? [] : resolvedBy(moves, target, settled),
    needsTypedName: compiled.needsTypedName || isDrastic,
  };
}

/** Edits the profile to what it was before the write, or says why that cannot be done. */
function takeBack(write: Write, profile: EditableProfile, settled: SettledProfile): string | undefined {
  const { id, layout, changes } = write;
  const part = profile.get(id);
  const whole = changes.find(({ path }) => path.length === 0);
  const lossIn = (undone: Change[]): string | undefined =>
    lossesIn(id, undone, undone.some(isRemoval) ? write.loses : [], settled).join(' ') || undefined;

  if (part && part.layout !== layout)
    return `State has described ${titleOf(id)} in another layout since. Set the values by hand instead.`;
  if (whole && isGroup(whole.from)) {
    if (part && settled.live.parts.get(id)?.provisioning !== 'Deleting') return undefined;
    profile.set({ id, layout, fields: whole.from });
    return lossIn(changes);
  }
  if (!part) return whole ? undefined : changedSince(titleOf(id), 'deleted');

  const hold = (edits: readonly Edit[]): boolean => areInForce(edits, part, settled.mask);
  if (whole) {
    profile.delete(id);
    const field =
      keysAt(whole.to).find((name) => !hold([{ path: [name], to: valueAt(whole.to, name) }])) ?? setSince(whole, part);
    return field && changedSince(placeOf(id, [field]));
  }
  const { inForce, moved } = sortedOut(changes, hold);
  profile.set(inEarlierOrder(edited(part, inForce.map(inverseOf)), write.ruleSetOrder));
  return moved ? changedSince(placeOf(id, moved.path)) : lossIn(inForce);
}

/**
 * The changes that are still in force, up to the first that someone has set to a third value. Each look compares the
 * whole object, and a list of addresses can have thousands of changes, so they are looked at by halves.
 */
function sortedOut(changes: Change[], hold: (edits: Edit[]) => boolean): { inForce: Change[]; moved?: Change } {
  if (hold(changes)) return { inForce: changes };
  if (hold(changes.map(inverseOf))) return { inForce: [] };
  if (changes.length === 1) return { inForce: [], moved: changes[0] };
  const middle = changes.length >> 1;
  const first = sortedOut(changes.slice(0, middle), hold);
  if (first.moved) return first;
  const second = sortedOut(changes.slice(middle), hold);
  return { ...second, inForce: [...first.inForce, ...second.inForce] };
}

/** A field that the object was made without, because its state has no place for it, and that it has now. */
function setSince({ to }: Change, { layout, fields }: Part): string | undefined {
  return Object.entries(SHAPES[layout].fields).find(
    ([name, { isArmOnly, isFixed }]) =>
      isArmOnly && !isFixed && valueAt(to, name) === undefined && !isBlank(valueAt(fields, name) ?? ''),
  )?.[0];
}

/** A rule set that comes back runs after the one that it used to follow. The others keep today's order. */
function inEarlierOrder(route: Part, earlier: readonly string[]): Part {
  const attached = keysAt(route.fields, RULE_SETS);
  const order = ruleSetOrderIn(route.fields);
  const returning = earlier.filter((name) => attached.includes(name) && !order.includes(name));
  if (returning.length === 0) return route;
  for (const name of returning) {
    const leader = earlier.slice(0, earlier.indexOf(name)).findLast((other) => order.includes(other));
    order.splice(leader ? order.indexOf(leader) + 1 : 0, 0, name);
  }
  const to = order.filter((name) => attached.includes(name)).join(', ');
  return edited(route, [{ path: [RULE_SET_ORDER], to }]);
}

function resolvedBy(moves: readonly Move[], target: Profile, settled: SettledProfile): string[] {
  const differences = moves.flatMap(({ id, from, to }) => {
    const report = reportAbout(settled, id);
    if (!report || !to) return [];
    if (!from) return [subjectOf(report.key, MISSING)];
    return differencesIn(report)
      .filter(({ path, state }) => {
        const after = valueAt(to.fields, ...path);
        const isGone = isGroup(after) && Object.keys(after.entries).length === 0;
        return isSameValue(after, withAhead(state, path, report)) || (state === undefined && isGone);
      })
      .map((difference) => subjectOf(report.key, difference));
  });
  return [...differences, ...endedFindings(target, settled)];
}
