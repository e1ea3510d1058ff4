// Names and places that Azure lets only one object have. Those of routes are in `routes.ts`.

import { groupBy } from '../../../core/collections.ts';
import type { Hazard } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import { quoted, quotedList } from '../../../core/text/words.ts';
import { keysAt, numberAt, type Path, textAt } from '../../../core/value/value.ts';
import { FIREWALL_ID, PROTECTED_DOMAINS } from '../fields/protection.ts';
import { resourceGroupOf, titleOf } from '../ids.ts';
import type { Declared } from '../kinds/declared.ts';
import { OVERLAY } from '../kinds/index.ts';
import { firewallIdOf, type Part, type Profile, protectedBy } from '../profile.ts';
import {
  isDeletedLast,
  newPairs,
  type PlannedProfiles,
  type ProfileRule,
  type Write,
  waitsFor,
} from './planned-profiles.ts';

const NOT_UNIQUE = 'azure/not-unique';

export const UNIQUENESS_RULES: ProfileRule[] = [
  { check: takenNames, reads: {} },
  { check: takenPlaces, reads: { rule: [['order']], 'security-policy': [PROTECTED_DOMAINS, FIREWALL_ID] } },
  { check: (profiles) => profiles.written.flatMap((write) => repeatedNumbers(write, profiles)), reads: {} },
];

interface Claim {
  /** Equal for two that cannot both hold. */
  key: string;
  /** Such as `order 2`. */
  what: string;
  path: Path;
  part: Declared;
}

function claimsOf(part: Declared): Claim[] {
  const { id, fields } = part;
  const claim = (what: string, path: Path, identity = what): Claim[] => [
    { key: `${id.parent?.key} ${id.kind} ${identity}`, what, path, part },
  ];
  const [order, host, firewall] = [numberAt(fields, 'order'), textAt(fields, 'host_name'), firewallIdOf(part)];
  if (id.kind === 'rule' && order !== undefined) return claim(`order ${order}`, ['order']);
  if (id.kind === 'custom-domain' && host) return claim(`host name ${quoted(host)}`, ['host_name']);
  if (id.kind !== 'security-policy') return [];
  return [
    ...protectedBy(part).flatMap((domain) => claim(titleOf(domain), PROTECTED_DOMAINS, domain.key)),
    ...(firewall ? claim(titleOf(firewall), FIREWALL_ID, firewall.key) : []),
  ];
}

function takenPlaces(profiles: PlannedProfiles): Hazard[] {
  const { before, after, written, changeTo } = profiles;
  const index = (profile: Profile<Declared>): Map<string, Claim[]> =>
    groupBy(profile.all.flatMap(claimsOf), ({ key }) => key);
  const [held, willHold] = [index(before), index(after)];
  const holds = (claims: typeof held, key: string, { id }: Part): boolean =>
    claims.get(key)?.some(({ part }) => part.id.key === id.key) ?? false;
  const isFirst = newPairs();

  return written.flatMap(({ change, part }) =>
    claimsOf(part).flatMap(({ key, what, path }): Hazard[] => {
      if (holds(held, key, part)) return [];
      const lasting = willHold.get(key)?.find((other) => other.part.id.key !== part.id.key)?.part;
      const other = lasting ?? held.get(key)?.[0]?.part;
      const its = other && changeTo(other);
      if (!other || !its || (!lasting && goesFirst(its, change))) return [];
      if (!isFirst(part, other)) return [];

      const [mine, theirs] = [titleOf(part.id), titleOf(other.id)];
      const base = { rule: NOT_UNIQUE, address: change.address, path };
      if (lasting) {
        const message = `The ${mine} and ${theirs} would both have ${what}. Azure refuses that, so the apply fails.`;
        const advice = `Leave ${what} to one of them.`;
        return [{ ...base, severity: 'high', title: `The ${mine} conflicts with ${theirs}`, message, advice }];
      }
      const earlier = before.get(part.id);
      const isSwap = earlier !== undefined && claimsOf(earlier).some((one) => holds(willHold, one.key, other));
      return [{ ...base, ...handover(mine, what, theirs, isSwap || isDeletedLast(its)) }];
    }),
  );
}

/** Azure has one object for each id, and a provider refuses to make one that is there. */
function takenNames({ before, written, changeTo }: PlannedProfiles): Hazard[] {
  const existing = new Map(before.all.map((part) => [nameKey(part), part]));
  const made = written.filter(({ change }) => change.kind !== OVERLAY && change.action !== 'update');
  return [...groupBy(made, ({ part }) => nameKey(part))].flatMap(([key, namesakes]): Hazard[] => {
    const holder = existing.get(key);
    const its = holder && changeTo(holder);
    const [first, second] = namesakes;
    const newcomer = namesakes.findLast(({ change }) => change !== its);
    if (!first || !newcomer || (!second && !its)) return [];
    const name = titleOf(newcomer.part.id);
    const base = { rule: NOT_UNIQUE, address: newcomer.change.address, path: [] };
    if (!second && its && destroys(its)) {
      if (goesFirst(its, first.change)) return [];
      const passing = handover(`new ${name}`, 'the name', 'the one that is deleted', isDeletedLast(its));
      return [
        {
          ...base,
          ...passing,
          advice: `If it only moves in the code, say so with a \`moved\` block or an alias. Otherwise delete the old one in an apply of its own.`,
          order: undefined,
        },
      ];
    }
    return [
      {
        ...base,
        // A plan does not say in which subscription a profile or a WAF policy is made.
        severity: newcomer.part.id.parent ? 'high' : 'medium',
        title: `The name of ${name} is taken`,
        message: `The apply makes ${name}, ${second ? 'twice' : 'which exists already'}. The provider refuses that, so the apply fails.`,
        advice: second
          ? 'Give one of them another name.'
          : 'Import the one that exists, or give the new one another name.',
      },
    ];
  });
}

function nameKey({ id, fields }: Part): string {
  if (id.parent) return id.key;
  return `${id.kind} ${textAt(fields, 'planned_group') || resourceGroupOf(id)} ${id.name}`.toLowerCase();
}

function goesFirst(other: PlannedChange, change: PlannedChange): boolean {
  return other === change ? !isDeletedLast(other) : waitsFor(change, other);
}

function handover(
  mine: string,
  what: string,
  theirs: string,
  isCertain: boolean,
): Omit<Hazard, 'rule' | 'address' | 'path'> {
  return {
    severity: isCertain ? 'high' : 'medium',
    title: `The ${mine} conflicts with ${theirs} on the way`,
    message: `The ${mine} takes over ${what} from ${theirs}. The end state is valid, but Azure checks each write, so the apply fails${isCertain ? '' : ' unless the other happens to change first'}.`,
    advice: `Free ${what} in an apply of its own.`,
    order: [`Take ${what} off ${theirs}, and apply.`, 'Apply the rest.'],
  };
}

/** Lists that are written whole, each with the number that must differ between its elements. */
const NUMBERED = { rule: 'order', custom_rule: 'priority' };

function repeatedNumbers({ change, part }: Write, { before }: PlannedProfiles): Hazard[] {
  return Object.entries(NUMBERED).flatMap(([list, number]) => {
    const accepted = byNumber(before.get(part.id), list, number);
    return [...byNumber(part, list, number)]
      .filter(([value, names]) => names.length > 1 && names.some((name) => !accepted.get(value)?.includes(name)))
      .map(
        ([value, names]): Hazard => ({
          rule: NOT_UNIQUE,
          severity: 'high',
          address: change.address,
          path: [list, names[0] ?? '', number],
          title: `Rules of ${titleOf(part.id)} share ${number} ${value}`,
          message: `The rules ${quotedList(names)} would have the same ${number}. Azure refuses that, so the apply fails.`,
          advice: `Give each rule its own ${number}.`,
        }),
      );
  });
}

function byNumber(part: Part | undefined, list: string, number: string): Map<string, string[]> {
  const numberOf = (name: string): number | undefined => numberAt(part?.fields, list, name, number);
  const numbered = keysAt(part?.fields, list).filter((name) => numberOf(name) !== undefined);
  return groupBy(numbered, (name) => String(numberOf(name)));
}
