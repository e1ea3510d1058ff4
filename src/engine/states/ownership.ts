// Where several states have a service, or had it: what is compared, and whose labels it has.
import { groupBy } from '../../core/collections.ts';
import type { Labelling } from '../../core/diff/report.ts';
import { quoted } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Holding } from '../../store/states.ts';
import { isStandby, isTrustedPush, labelsOf, type Policy } from '../access/policy.ts';
import { type Evidence, type Holder, holdersOf } from './holders.ts';
import { mayStandIn, type Precedence, precedenceAmong } from './precedence.ts';
import type { LeftOut, Ownership, ServiceStates } from './state-set.ts';

export interface SettledOwnership {
  ownership: Ownership;
  /** By state: what to remember, and what to tell whoever looks after it. */
  holdings: Map<string, Holding[]>;
  warnings: Map<string, string[]>;
}

interface ServiceOwnership {
  /** The sender whose states it is sorted with, or '' for the listed ones. */
  group: string;
  resources: Resource[];
  states: ServiceStates;
  warnings: { state: string; text: string }[];
}

const NAME_IT = 'name the service under `owns` in the push source of this state';

export function settleOwnership(evidence: Evidence): SettledOwnership {
  const holders = holdersOf(evidence);
  const settled = [...holders].map(([key, all]) => ({ key, ...settle(all, evidence.policy) }));
  const kept = [...holders.values()].flat().filter(({ holding }) => givesLabels(holding) || !holding.hasLeft);
  const groups = [...groupBy(settled, ({ group }) => group)].sort(([a], [b]) => a.length - b.length);
  const warnings = settled.flatMap((outcome) => outcome.warnings);
  return {
    ownership: {
      groups: groups.map(([, services]) => services.flatMap(({ resources }) => resources)),
      services: new Map(settled.map(({ key, states }) => [key, states])),
    },
    holdings: byState(kept, ({ holding }) => holding),
    warnings: byState(warnings, ({ text }) => text),
  };
}

/** A plan gives them only where it stood for a state. */
export function givesLabels({ hadSay, isPlan }: Holding): boolean {
  return hadSay || !isPlan;
}

/** Brings the holdings up to date as it goes. */
function settle(holders: readonly Holder[], policy: Policy): ServiceOwnership {
  for (const { holding, absence } of holders)
    if (absence === 'unwatched' || (absence === 'released' && holding.isPlan)) holding.keys = [];
  const precedence = precedenceAmong(holders, policy);
  const outsiders = holders.filter((holder) => !precedence.admitted.includes(holder));
  for (const { holding } of outsiders) if (holding.hasLeft) holding.keys = [];
  const { resources, leftOut } = handOver(precedence);

  const admitted = precedence.admitted.filter(({ holding }) => holding.keys.length > 0);
  const lead = admitted.find(({ holding }) => holding.hasMain) ?? admitted[0];
  const reason = `The service belongs to ${lead?.state}. To compare this instead, ${NAME_IT}.`;
  for (const { holding, resources } of outsiders)
    if (!holding.isPlan) leftOut.push(...resources.map((resource) => ({ resource, reason })));

  const service = lead?.holding.service ?? { id: '', name: '' };
  const warnings = [...groupBy(leftOut, ({ resource }) => resource.stateName)].map(([state, [first]]) => ({
    state,
    text: `What it has of ${quoted(service.name)} is not compared. ${first?.reason}`,
  }));
  const isNameTrusted = !lead?.sender || precedence.owners.includes(lead);
  if (!isNameTrusted && isStandby(policy, service) && !isStandby(policy, { id: service.id })) {
    const text = `${quoted(service.name)} is not standby, since only a pushed state gives it that name. To make it so, ${NAME_IT}.`;
    warnings.push({ state: lead.state, text });
  }
  const leads = admitted.filter((holder) => lead && precedence.compare(holder, lead) === 0);
  const isUntrusted = !isNameTrusted && !isTrustedPush(policy, lead.state);
  const labelling = { ...labellingOf(holders, leads, policy), ...(isUntrusted && { isUntrusted }) };
  return {
    group: admitted.some(({ sender }) => !sender) ? '' : (lead?.sender ?? ''),
    resources,
    warnings,
    states: { admitted: namesOf(admitted), labelling, isNameTrusted, leftOut },
  };
}

/** Takes what has moved on off the states that had it, and leaves out the copies of the rest. */
function handOver(precedence: Precedence): { resources: Resource[]; leftOut: LeftOut[] } {
  const present = precedence.admitted.filter(({ absence }) => !absence);
  const absent = precedence.admitted.filter(({ absence }) => absence);
  const successions: { gone: Holder; heirs: Holder[] }[] = [];
  for (const gone of absent) {
    gone.holding.hadSay ||= !gone.holding.isPlan;
    if (gone.absence === 'unread' || gone.holding.keys.length === 0) continue;
    const heirs = present.filter((next) => mayStandIn(next, gone, precedence));
    const moved = new Set(heirs.flatMap(({ holding }) => holding.keys));
    gone.holding.keys = gone.holding.keys.filter((key) => !moved.has(key));
    if (moved.size > 0 && gone.holding.keys.length === 0) successions.push({ gone, heirs });
  }
  // A state that is renamed stays ahead of its backup.
  for (const { gone, heirs } of successions)
    for (const { sender, holding } of heirs)
      if (sender === gone.sender) holding.arrival = Math.min(holding.arrival, gone.holding.arrival);

  const resources: Resource[] = [];
  const leftOut: LeftOut[] = [];
  for (const holder of present.toSorted(precedence.compare)) {
    const ahead = absent.filter((gone) => !mayStandIn(holder, gone, precedence));
    const awaited = new Map(ahead.flatMap((gone) => gone.holding.keys.map((key) => [key, gone] as const)));
    for (const resource of holder.resources) {
      const gone = awaited.get(resource.key);
      if (gone) leftOut.push({ resource, reason: whyAwaited(gone) });
      else resources.push(resource);
    }
    holder.holding.hadSay ||= !holder.holding.isPlan || holder.resources.some(({ key }) => !awaited.has(key));
  }
  return { resources, leftOut };
}

function whyAwaited({ state, absence }: Holder): string {
  return absence === 'unread'
    ? `The service belongs to ${state}, which needs attention under Sources.`
    : `${state} last held the service. To compare this instead, forget that state under Sources.`;
}

function labellingOf(holders: readonly Holder[], leads: readonly Holder[], policy: Policy): Labelling {
  const labelsAmong = (some: readonly Holder[]): string[] => labelsOf(policy, namesOf(some));
  const labels = labelsAmong(holders.filter(({ holding }) => holding.hadSay));
  const copyLabels = labelsAmong(holders.filter(({ holding }) => !holding.hadSay && givesLabels(holding)));
  return {
    labels,
    ...(copyLabels.length > 0 && { copyLabels }),
    ...(labels.length > 0 && leads.length > 0 && labelsAmong(leads).length === 0 && { needsUnlimitedRole: true }),
  };
}

function namesOf(holders: readonly Holder[]): string[] {
  return holders.map(({ state }) => state);
}

function byState<T extends { state: string }, V>(items: readonly T[], pick: (item: T) => V): Map<string, V[]> {
  return new Map([...groupBy(items, ({ state }) => state)].map(([state, own]) => [state, own.map(pick)]));
}
