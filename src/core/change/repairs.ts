// Which repairs a change has, or the problems that were ticked in it, and what restoring would leave out.
import { groupBy } from '../collections.ts';
import type { Offer } from '../diff/report.ts';
import { count } from '../text/words.ts';
import type { OpenProblem } from './problems.ts';
import { countedIn } from './summary.ts';

export const RESTORE = 'Restore';

export interface NamedRepair {
  offer: Offer;
  /** How many problems of other changes it ends too. */
  elsewhere: number;
  /** How many of these problems stay open. */
  leaves: number;
}

export interface ChangeRestore {
  offer: Offer;
  /** Never of another change. It is empty if all that could be restored has to be ticked first. */
  subjects: string[];
  /** Each kind of problem that it leaves, with why. */
  leftOut: string[];
  /** Ticking would bring some of those in. */
  canTakeMore: boolean;
}

export interface Repairs {
  /** Those that take no selection, such as Activate. Most urgent first. */
  named: NamedRepair[];
  restore?: ChangeRestore;
}

export interface Scope {
  problems: readonly OpenProblem[];
  /** A person ticked each of them. */
  isTicked: boolean;
}

/** The words of the button that a change gives this offer. */
export function labelOnChange(offer: Offer): string {
  return isRestore(offer) ? RESTORE : offer.label;
}

function isRestore({ selectable, standsIn }: Offer): boolean {
  return selectable !== undefined && !standsIn;
}

/** `open` has all of the service's problems, by subject. */
export function repairsOf(scope: Scope, offers: readonly Offer[], open: ReadonlyMap<string, OpenProblem>): Repairs {
  const own = new Set(scope.problems.filter(({ isHeld }) => !isHeld).map(({ subject }) => subject));
  const restore = bestRestore(scope, offers);
  const named = offers
    .filter((offer) => offer.resolves.some((subject) => own.has(subject)))
    .filter((offer) => !isRestore(offer) || !restore)
    .map((offer) => {
      const beyond = offer.resolves.flatMap((subject) => (own.has(subject) ? [] : (open.get(subject) ?? [])));
      const ended = new Set(offer.resolves);
      const left = scope.problems.filter(({ subject }) => own.has(subject) && !ended.has(subject));
      return { offer, elsewhere: countedIn(beyond).length, leaves: countedIn(left).length };
    })
    .filter(({ elsewhere }) => !scope.isTicked || elsewhere === 0);
  // One problem gets one button.
  const standsIn = ({ offer }: NamedRepair): boolean =>
    Boolean(offer.standsIn && restore?.restorable.every(({ subject }) => offer.resolves.includes(subject)));
  if (!restore || named.some(standsIn)) return { named };
  const { offer, subjects, restorable } = restore;
  const leftOut = leftOutOf(scope.problems, restore, named, offers);
  return { named, restore: { offer, subjects, leftOut, canTakeMore: restorable.length > subjects.length } };
}

interface Candidate {
  offer: Offer;
  restorable: OpenProblem[];
  subjects: string[];
}

/** A service can have several restores that do not combine. This is the one that does most. */
function bestRestore({ problems, isTicked }: Scope, offers: readonly Offer[]): Candidate | undefined {
  const proposed = new Set(offers.flatMap(({ selectable, resolves }) => (selectable ? resolves : [])));
  const isChosen = (one: OpenProblem): boolean => isTicked || (proposed.has(one.subject) && !isAddition(one));
  return offers
    .map((offer): Candidate => {
      const selectable = new Set(offer.selectable);
      const restorable = problems.filter(({ subject, isHeld }) => !isHeld && selectable.has(subject));
      return { offer, restorable, subjects: restorable.filter(isChosen).map(({ subject }) => subject) };
    })
    .filter(({ restorable }) => restorable.length > 0)
    .sort((a, b) => b.subjects.length - a.subjects.length)[0];
}

function isAddition({ problem }: OpenProblem): boolean {
  return problem.type === 'difference' && problem.kind === 'added';
}

const ADDED = 'that this change added, since deleting could do harm';

function leftOutOf(
  problems: readonly OpenProblem[],
  { offer, subjects, restorable }: Candidate,
  named: readonly NamedRepair[],
  offers: readonly Offer[],
): string[] {
  const taken = new Set(subjects);
  const choosable = new Set(restorable);
  const apart = new Set(offers.flatMap(({ selectable = [] }) => selectable));
  const labels = new Map(named.toReversed().flatMap(({ offer }) => offer.resolves.map((one) => [one, offer.label])));
  // A finding ends with its differences, and they say why they stay.
  const ended = new Set([...offer.resolves, ...problems.flatMap(({ behind }) => behind)]);
  const left = problems.filter(
    ({ subject, problem }) =>
      !taken.has(subject) && (problem.type === 'difference' || apart.has(subject) || !ended.has(subject)),
  );
  const whyLeft = (one: OpenProblem): string => {
    if (one.isHeld) return 'on hold';
    if (one.isLastKnown) return 'that cannot be read now';
    if (choosable.has(one)) return isAddition(one) ? ADDED : 'where restoring could do harm';
    if (apart.has(one.subject)) return 'that must be restored separately';
    const label = labels.get(one.subject);
    return label ? `that “${label}” mends` : 'that cannot be repaired here';
  };
  return [...groupBy(left, whyLeft)].map(
    ([why, { length }]) => `${count(length, why === ADDED ? 'thing' : 'problem')} ${why}`,
  );
}
