// What an operator should know about a set of moves before confirming them.

import { unique } from '../../../core/collections.ts';
import { quotedList } from '../../../core/text/words.ts';
import { keysAt } from '../../../core/value/value.ts';
import { type ArmId, titleOf } from '../ids.ts';
import {
  hasDefaultDomain,
  hostsOf,
  isEnabled,
  PATTERNS,
  type Part,
  type Profile,
  protectedBy,
  RULE_SETS,
  ruleSetOrderIn,
} from '../profile.ts';
import type { Live } from '../read/live.ts';
import { hostName } from '../read/live.ts';
import type { Move } from './planner.ts';

export function warningsFor(moves: readonly Move[], live: Live, target: Profile): string[] {
  return moves.flatMap((move) => [...withdrawals(move, live), ...exposure(move, live, target), ...sideEffects(move)]);
}

/** Whether a move deletes something, or ends traffic or protection that there was. */
export function takesAway({ from, to, isDetour }: Move): boolean {
  if (!from || !to) return !to;
  const lost = [hostsOf, protectedBy].some((hosts) => except(hosts(from), hosts(to)).length > 0);
  const isNarrower = [PATTERNS, 'supported_protocols'].some((name) =>
    keysAt(from.fields, name).some((member) => !keysAt(to.fields, name).includes(member)),
  );
  return isDetour || lost || isNarrower || (isEnabled(from) && !isEnabled(to));
}

export function opensDefaultDomain({ from, to }: Move): boolean {
  return to !== undefined && hasDefaultDomain(to) && !(from && hasDefaultDomain(from));
}

function withdrawals({ id, from, to, isDetour }: Move, live: Live): string[] {
  if (!from || isDetour) return [];
  if (!to) return [`This deletes ${titleOf(id)}.`];
  const lost = (hosts: (part: Part) => ArmId[]): string =>
    quotedList(except(hosts(from), hosts(to)).map((host) => hostName(host, live)));
  return [
    ...(isEnabled(from) && !isEnabled(to) ? [`This disables ${titleOf(id)}.`] : []),
    ...(lost(hostsOf) ? [`The ${titleOf(id)} stops answering on ${lost(hostsOf)}.`] : []),
    ...(lost(protectedBy) ? [`The ${titleOf(id)} stops protecting ${lost(protectedBy)}.`] : []),
  ];
}

function exposure(move: Move, live: Live, target: Profile): string[] {
  const { id } = move;
  if (!id.parent || !opensDefaultDomain(move)) return [];
  const protection = target.policiesOn(id.parent).length > 0 ? '' : ', and no WAF protects that host';
  return [
    `This switches the default domain on: anyone can reach ${titleOf(id)} at ${hostName(id.parent, live)}${protection}.`,
  ];
}

function sideEffects({ id, from, to, isDetour }: Move): string[] {
  if (isDetour)
    return [
      `Routes are trading paths or domains, which Azure cannot do in one write. Some requests for ${titleOf(id)} fail until a later step finishes it.`,
    ];
  if (id.kind === 'custom-domain' && !from)
    return [`The ${titleOf(id)} gets a new validation token, and serves only once its _dnsauth TXT record has that.`];
  if (id.kind === 'custom-domain' && !to)
    return ["Remove the domain's DNS record too. One that still points at Front Door can be taken over."];
  if (id.kind === 'endpoint' && !from)
    return [`The ${titleOf(id)} may get another host name. Check the DNS records that point at it.`];
  const ruleSets = keysAt(to?.fields, RULE_SETS);
  const added = ruleSets.filter(
    (name) => ![...keysAt(from?.fields, RULE_SETS), ...ruleSetOrderIn(to?.fields)].includes(name),
  );
  return added.length > 0 && ruleSets.length > 1
    ? [`State records no order for rule sets, so ${titleOf(id)} runs ${quotedList(added)} last, in that order.`]
    : [];
}

/** The hosts that stay in the profile, and that would no longer be served. */
export function hostsLost(live: Live, target: Profile): string[] {
  const hostsIn = (profile: Profile): ArmId[] => profile.ofKind('route').flatMap(hostsOf);
  const lost = except(hostsIn(live.parts), hostsIn(target)).filter((host) => target.has(host));
  return unique(lost.map((host) => hostName(host, live)));
}

function except(ids: readonly ArmId[], others: readonly ArmId[]): ArmId[] {
  const keys = new Set(others.map(({ key }) => key));
  return ids.filter(({ key }) => !keys.has(key));
}
