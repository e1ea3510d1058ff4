// Changes made on the CDN that an apply would take back. To Terraform they are ordinary updates.

import { comparePlanned } from '../../core/diff/compare.ts';
import { type Difference, formatPath } from '../../core/diff/difference.ts';
import { worstFirst } from '../../core/diff/severity.ts';
import { driftIn } from '../../core/diff/unapplied.ts';
import { overlaps } from '../../core/episode/changes.ts';
import { touchedAmong } from '../../core/repair/off-limits.ts';
import type { Hazard, UnplacedHazard } from '../../core/review/hazard.ts';
import { type PlannedChange, writes } from '../../core/review/plan.ts';
import { quoted } from '../../core/text/words.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import type { Resource } from '../../core/value/resource.ts';
import { isSameValue, isUnknown, isWithin, type Path, valueAt } from '../../core/value/value.ts';
import type { HeldPlace, LiveService, OutsideChange } from './context.ts';

const UNDONE = 'outside-change-undone';

/** More than this on one resource are told as one, except for what is held. */
const MOST_LISTED = 10;

interface ChangeContext {
  change: PlannedChange;
  table: FieldTable;
  /** What the apply changes. */
  planned: readonly Difference[];
  /** See `PlanRules`. */
  unappliedFields: readonly string[];
  service: LiveService | undefined;
}

export interface Undone {
  hazards: Hazard[];
  /** Where live is not what the plan saw. */
  unseen: Path[];
}

export function checkUndone(context: ChangeContext): Undone {
  const { change, planned, service } = context;
  const { address, action, stored, before } = change;
  const holdOn = holdsOn((before ?? stored)?.key ?? '', service?.held);
  const told = (hazards: readonly UnplacedHazard[]): Hazard[] => capped(hazards.map((one) => ({ ...one, address })));
  if (stored && !before && action === 'create')
    return { hazards: told([recreation(holdOn({ path: [] }))]), unseen: [] };
  if (!before || before.fault) return { hazards: [], unseen: [] };

  const refreshed = refreshedDrift(before, context);
  const watched = service?.outside.filter(({ resource }) => resource === before.key) ?? [];
  const unseen = watched.filter((one) => !wasSeen(one, refreshed, before));
  const isNews = (difference: Difference, known: readonly OutsideChange[]): boolean =>
    !known.some((one) => collide(one.difference, difference));
  const outside = [
    ...watched,
    ...refreshed.filter((one) => isNews(one, watched)).map((difference) => ({ resource: before.key, difference })),
  ];
  const hazards = writes(change)
    ? [
        ...outside.flatMap((one) => hazardTo(one, unseen.includes(one), holdOn(one.difference), context)),
        ...planned.flatMap((one) => {
          const hold = holdOn(one);
          return hold && isNews(one, outside) ? [overwritten(one, hold)] : [];
        }),
      ]
    : [];
  return { hazards: told(hazards), unseen: unseen.map(({ difference }) => difference.path) };
}

/** What the plan's refresh found changed. It also corrects what a failed apply left in state, which nobody changed. */
function refreshedDrift(
  before: Resource,
  { change: { stored }, table, unappliedFields, service }: ChangeContext,
): Difference[] {
  if (!stored || stored.fault) return [];
  const { differences } = comparePlanned(table, stored.fields, before.fields);
  const unapplied = service?.live.report?.resources.find(({ key }) => key === before.key)?.unapplied;
  return driftIn({ differences, unapplied }).filter(({ path: [field = ''] }) => !unappliedFields.includes(field));
}

/** A move is about an element's place, and says nothing of what is inside it. */
function collide(a: Difference, b: Difference): boolean {
  if (a.kind !== 'moved' && b.kind !== 'moved') return overlaps(a.path, b.path);
  return a.kind === b.kind && a.path.length === b.path.length && isWithin(a.path, b.path);
}

function wasSeen(
  { difference, isAbsorbed }: OutsideChange,
  refreshed: readonly Difference[],
  before: Resource,
): boolean {
  const { path, live } = difference;
  const seen = valueAt(before.fields, ...path);
  if (isAbsorbed || isSameValue(seen, live)) return true;
  // Only plain values can be told apart here: a dashboard masks with another key than the command does.
  const hasMovedOn = difference.kind === 'changed' && typeof seen !== 'object' && typeof live !== 'object';
  return !hasMovedOn && refreshed.some((one) => collide(one, difference));
}

function hazardTo(
  { difference, by }: OutsideChange,
  isUnseen: boolean,
  hold: HeldPlace | undefined,
  context: ChangeContext,
): UnplacedHazard[] {
  const { change, planned } = context;
  const { path, live, severity } = difference;
  const overwriting = planned.find((one) => collide(one, difference));
  const isAdopted = difference.kind !== 'moved' && isSameValue(valueAt(change.after?.fields, ...path), live);
  // A provider writes from what it saw, so it can wipe out what it did not see without planning to.
  if (isAdopted || !(overwriting || (isUnseen && planned.length > 0))) return [];

  const isCertain = overwriting !== undefined && !isUnknown(overwriting.live);
  const place = formatPath(path);
  const what = `${place} was ${difference.kind} outside the code${by ? ` by ${by}` : ''}.`;
  const effect = isCertain
    ? 'The apply undoes that, and its plan shows an ordinary update.'
    : `The apply may undo that: ${overwriting ? 'what it writes there is not known yet' : 'the plan has not seen it, and writes to this resource'}.`;
  const hazard = {
    rule: UNDONE,
    severity,
    path,
    title: `${hold ? 'A held' : 'An outside'} change to ${place} ${isCertain ? 'is' : 'may be'} undone`,
    message: `${what} ${effect}`,
    advice: 'If the change should stay, put the live value in the code, and plan again.',
  };
  return [hold ? underHold(hazard, hold) : hazard];
}

function recreation(hold: HeldPlace | undefined): UnplacedHazard {
  const hazard: UnplacedHazard = {
    rule: UNDONE,
    severity: 'medium',
    path: [],
    title: 'An outside deletion is undone',
    message:
      'It was deleted or switched off outside the code. The apply brings it back, and its plan shows an ordinary creation.',
    advice: 'If it should stay away, remove it from the code.',
  };
  return hold ? underHold(hazard, hold) : hazard;
}

function capped(hazards: readonly Hazard[]): Hazard[] {
  const sorted = hazards.toSorted(worstFirst);
  const listed = Math.max(MOST_LISTED, sorted.filter(({ severity }) => severity === 'critical').length);
  const [next, ...rest] = sorted.slice(listed);
  if (!next || rest.length === 0) return sorted;
  const more = `${rest.length + 1} more outside changes`;
  const message = `The apply undoes, or may undo, ${more} to this resource.`;
  return [...sorted.slice(0, listed), { ...next, path: [], title: `${more} are undone`, message }];
}

/** Finds the hold on a place of this resource that a difference is at, inside or around. */
function holdsOn(
  resource: string,
  held: readonly HeldPlace[] = [],
): (one: Pick<Difference, 'path' | 'state' | 'live'>) => HeldPlace | undefined {
  const touched = touchedAmong(held.filter((place) => place.resource === resource));
  return ({ path, state, live }) => touched({ resource, path, from: state, to: live });
}

/** The same hazard, where a hold stands against it. */
function underHold(hazard: Omit<UnplacedHazard, 'severity' | 'advice'>, { owner, reason }: HeldPlace): UnplacedHazard {
  return {
    ...hazard,
    severity: 'critical',
    message: `${hazard.message} ${owner} holds it: ${quoted(reason)}.`,
    advice: `Ask ${owner} first. Then make the code agree with the CDN, or release the hold.`,
  };
}

/** A held finding covers values that state may agree with, so an apply can write over them with no outside change. */
function overwritten({ path, live }: Difference, hold: HeldPlace): UnplacedHazard {
  const place = formatPath(path);
  const title = `The held value at ${place} ${isUnknown(live) ? 'may be' : 'is'} overwritten`;
  const message = `The apply writes to ${place}, which is part of a problem that is on hold.`;
  return underHold({ rule: UNDONE, path, title, message }, hold);
}
