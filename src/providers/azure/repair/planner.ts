// From a live profile to a target, one write at a time, each of which the service accepts.
//
// Writes are tried in the order in which a profile is built, and deletions after them in reverse. One that would be
// refused waits for the others. Routes can wait for each other, as when two swap a path; one of them then takes a
// detour, which gives up what the other needs.

import { contentHash } from '../../../core/value/json.ts';
import { isSameValue, keysAt, type ValueSet } from '../../../core/value/value.ts';
import { type ArmId, BUILD_ORDER, shortName } from '../ids.ts';
import {
  DEFAULT_DOMAIN,
  DOMAINS,
  domainsOf,
  EditableProfile,
  hasDefaultDomain,
  PATTERNS,
  type Part,
  type Profile,
} from '../profile.ts';
import { edited } from './edits.ts';
import { clashBetween, refusalToDelete, refusalToWrite } from './service-rules.ts';

/** With no `from` it creates, and with no `to` it deletes. */
export interface Move {
  id: ArmId;
  from?: Part;
  to?: Part;
  /** It leads to a passing form of the route, and a later move finishes it. */
  isDetour?: boolean;
}

export type Course = { moves: Move[]; obstacle?: never } | { moves?: never; obstacle: string };

export function planCourse(live: Profile, target: Profile): Course {
  const moves: Move[] = [];
  const tried = new Set<string>();
  const profile = new EditableProfile<Part>(live.all);
  const pending = new Map(movesBetween(live, target).map((move) => [move.id.key, move]));
  const isPossible = (move: Move): boolean => !refusalOf(profile, move);
  const next = (): Move | undefined => {
    for (const move of pending.values()) if (isPossible(move)) return move;
    return detours(profile, [...pending.values()]).find((one) => !tried.has(contentHash(one.to)) && isPossible(one));
  };
  while (pending.size > 0) {
    const move = next();
    if (!move) {
      // What is wrong with the target itself explains more than where the search happened to stop.
      const refusals = [target, profile].flatMap((against) =>
        [...pending.values()].flatMap((one) => refusalOf(against, one) ?? []),
      );
      return { obstacle: refusals[0] ?? 'No order of writes is accepted by Azure.' };
    }
    const { id, to, isDetour } = move;
    const goal = target.get(id);
    if (isDetour) tried.add(contentHash(to));
    if (isSameValue(to?.fields, goal?.fields)) pending.delete(id.key);
    else pending.set(id.key, { id, from: to, to: goal });
    moves.push(move);
    if (to) profile.set(to);
    else profile.delete(id);
  }
  return { moves };
}

/** Everything that differs, in the preferred order. */
export function movesBetween(profile: Profile, target: Profile): Move[] {
  const rank = ({ id }: Move): number => BUILD_ORDER.indexOf(id.kind);
  const writes = target.all
    .map((to): Move => ({ id: to.id, from: profile.get(to.id), to }))
    .filter(({ from, to }) => !isSameValue(from?.fields, to?.fields));
  const deletions = profile.all.filter(({ id }) => !target.has(id)).map((from): Move => ({ id: from.id, from }));
  return [...writes.sort((a, b) => rank(a) - rank(b)), ...deletions.sort((a, b) => rank(b) - rank(a))];
}

function refusalOf(profile: Profile, { id, to }: Move): string | undefined {
  return to ? refusalToWrite(profile, to) : refusalToDelete(profile, id);
}

/** For the routes that stand in another's way, gentlest first. */
function detours(profile: Profile, pending: readonly Move[]): Move[] {
  const routes = pending.filter(({ id }) => id.kind === 'route');
  return [narrowed, withFreeDomains, parked].flatMap((detour) =>
    routes.flatMap(({ id, from, to }) => {
      if (!from || !to || !routes.some((other) => other.to && clashBetween(other.to, from))) return [];
      const passing = detour(from, to, profile);
      return isSameValue(passing.fields, from.fields) ? [] : [{ id, from, to: passing, isDetour: true }];
    }),
  );
}

/** Matches only what it matches both before and after, so it drops no request that it is meant to keep. */
function narrowed(from: Part, to: Part): Part {
  const shared = [DOMAINS, PATTERNS].map((name) => ({
    path: [name],
    to: setOf(keysAt(from.fields, name).filter((member) => keysAt(to.fields, name).includes(member))),
  }));
  const isOn = hasDefaultDomain(from) && hasDefaultDomain(to);
  return edited(to, [...shared, { path: [DEFAULT_DOMAIN], to: isOn }]);
}

/** Its target, less the domains that another endpoint still has. With none left, it keeps those it has. */
function withFreeDomains(from: Part, to: Part, profile: Profile): Part {
  const isElsewhere = ({ id }: Part): boolean => id.parent?.key !== to.id.parent?.key;
  const free = domainsOf(to).filter((domain) => !profile.usersOf(domain, 'route').some(isElsewhere));
  const domains = free.length > 0 || hasDefaultDomain(to) ? free : domainsOf(from);
  return edited(to, [{ path: [DOMAINS], to: setOf(domains.map(({ path }) => shortName(path))) }]);
}

/** Matches a path that nobody asks for. */
function parked(from: Part, to: Part, profile: Profile): Part {
  const path = setOf([`/driftline-parked/${to.id.name}`]);
  return edited(withFreeDomains(from, to, profile), [{ path: [PATTERNS], to: path }]);
}

function setOf(members: string[]): ValueSet {
  return { kind: 'set', members };
}
