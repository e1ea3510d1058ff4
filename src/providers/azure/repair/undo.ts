// The target of an undo is today's profile with a repair's writes read backwards, so all else stays as it is now.

import { type Change, inverseOf } from '../../../core/repair/change.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { isBlank, isGroup, keysAt, valueAt } from '../../../core/value/value.ts';
import type { Reversal } from '../../kit/repair/driver.ts';
import { sentWrites } from '../../kit/write/journal.ts';
import { changedSince } from '../../kit/write/undo.ts';
import { SHAPES } from '../fields/layouts.ts';
import { titleOf } from '../ids.ts';
import { type Part, type Profile, RULE_SET_ORDER, RULE_SETS, ruleSetOrderIn } from '../profile.ts';
import { areInForce, changesIn } from './changes.ts';
import { opensDefaultDomain } from './consequences.ts';
import { type Edit, isRemoval, withEdits, without, withPart } from './edits.ts';
import { Write } from './intents.ts';
import { lossesIn, lossOfUnmodelled, placeOf } from './losses.ts';
import { movesBetween } from './planner.ts';
import { compileTarget, resolvedBy } from './proposal.ts';
import { blindnessOf, type SettledProfile } from './settled.ts';

type Outcome = { target: Profile; obstacle?: never } | { target?: never; obstacle: string };

const DRIFTS_AGAIN = 'What the repair put right differs from state again afterwards, and is reported as drift.';

export async function reverse(repair: Repair, settled: SettledProfile): Promise<Reversal> {
  const { parts } = settled.live;
  const blindness = blindnessOf(settled);
  // Whether one of them reached Azure is for the fresh read to say.
  const writes = sentWrites(repair).map(({ intent }) => Write.parse(intent));
  const { target = parts, obstacle } = writes.reduceRight<Outcome>(
    (outcome, write) => (outcome.target ? before(write, outcome.target, settled) : outcome),
    blindness ? { obstacle: blindness } : { target: parts },
  );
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

function before(write: Write, profile: Profile, settled: SettledProfile): Outcome {
  const { id, layout, changes } = write;
  const { mask } = settled;
  const part = profile.get(id.key);
  const whole = changes.find(({ path }) => path.length === 0);
  const unlessLost = (undone: typeof changes, target: Profile): Outcome => {
    const losses = [
      ...lossesIn(id, undone, settled),
      ...lossOfUnmodelled(id, undone.some(isRemoval) ? write.loses : []),
    ];
    return losses.length > 0 ? { obstacle: losses.join(' ') } : { target };
  };

  if (part && part.layout !== layout)
    return { obstacle: `State has described ${titleOf(id)} in another layout since. Set the values by hand instead.` };
  if (whole && isGroup(whole.from)) {
    const isThere = part && settled.live.parts.get(id.key)?.provisioning !== 'Deleting';
    if (!isThere) return unlessLost(changes, withPart(profile, { id, layout, fields: whole.from }));
    return { target: profile };
  }
  if (!part) return whole ? { target: profile } : { obstacle: changedSince(titleOf(id), 'deleted') };
  if (whole) {
    const field =
      keysAt(whole.to).find((name) => !areInForce([fieldOf(whole, name)], part, mask)) ?? setSince(whole, part);
    return field ? { obstacle: changedSince(placeOf(id, [field])) } : { target: without(profile, id.key) };
  }

  const inForce = changes.filter((change) => areInForce([change], part, mask));
  const moved = changes.find((change) => !inForce.includes(change) && !areInForce([inverseOf(change)], part, mask));
  if (moved) return { obstacle: changedSince(placeOf(id, moved.path)) };
  return unlessLost(inForce, inEarlierOrder(withEdits(profile, id.key, ...inForce.map(inverseOf)), write));
}

/** A field that the object was made without, because its state has no place for it, and that it has now. */
function setSince({ to }: Change, { layout, fields }: Part): string | undefined {
  return Object.entries(SHAPES[layout].fields).find(
    ([name, { isArmOnly, isFixed }]) =>
      isArmOnly && !isFixed && valueAt(to, name) === undefined && !isBlank(valueAt(fields, name) ?? ''),
  )?.[0];
}

function fieldOf({ to }: Change, name: string): Edit {
  return { path: [name], to: valueAt(to, name) };
}

/** A rule set that comes back runs after the one that it used to follow. The others keep today's order. */
function inEarlierOrder(profile: Profile, write: Write): Profile {
  const fields = profile.get(write.id.key)?.fields;
  const earlier = write.ruleSetOrder;
  const attached = keysAt(fields, RULE_SETS);
  const order = ruleSetOrderIn(fields);
  const returning = earlier.filter((name) => attached.includes(name) && !order.includes(name));
  if (returning.length === 0) return profile;
  for (const name of returning) {
    const leader = earlier.slice(0, earlier.indexOf(name)).findLast((other) => order.includes(other));
    order.splice(leader ? order.indexOf(leader) + 1 : 0, 0, name);
  }
  const to = order.filter((name) => attached.includes(name)).join(', ');
  return withEdits(profile, write.id.key, { path: [RULE_SET_ORDER], to });
}
