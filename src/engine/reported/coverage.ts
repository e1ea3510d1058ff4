// Says of each resource in the states how it is watched.

import type { Unsupported } from '../../api/views.ts';
import { oncePer, oncePerObject } from '../../core/collections.ts';
import { type Counted, type Coverage, type Standing, sumUp } from '../../core/coverage.ts';
import { isRivalClaim } from '../../core/diff/keys.ts';
import type { Labelling, ResourceReport, ServiceReport } from '../../core/diff/report.ts';
import { isReported } from '../../core/reported/reported.ts';
import { matchesAny } from '../../core/value/glob.ts';
import { isOfOtherCdn } from '../../providers/other-cdns.ts';
import type { Provider } from '../../providers/provider.ts';
import { labelsOf, type Policy } from '../access/policy.ts';
import type { ParsedState } from '../states/parse-state.ts';
import { isPlan } from '../states/resources.ts';
import { believedStates, type StateSet } from '../states/state-set.ts';

export interface Watched {
  report: ServiceReport;
  isStale?: boolean;
}

export interface Estate {
  stateSet: StateSet;
  /** With those that plans report. */
  services: readonly Watched[];
  /** What a resource is that is in a state and in no service, where there can be such. */
  unscanned?: Standing;
  providers: readonly Provider[];
  policy: Policy;
}

type Believed = { name: string; content: ParsedState };

export function coverageOf(estate: Estate, isVisible: (labelling: Labelling) => boolean = () => true): Coverage {
  const { stateSet, services, policy } = estate;
  const isSeen = ({ name }: { name: string }): boolean => isVisible({ labels: labelsOf(policy, [name]) });
  const states = believedStates(stateSet).filter(isSeen);
  const scanned = services.filter(({ report }) => !isReported(report) && isVisible(report));
  const read = scanned.flatMap(({ report, isStale }) =>
    isStale ? countedIn(report).map((one): Counted => ({ ...one, standing: 'unread' })) : countedIn(report),
  );
  const unreadStates = stateSet.states.filter((state) => state.fault && isSeen(state)).length;
  return sumUp([...read, ...notScanned(estate, states), ...notRead(estate, states)], unreadStates);
}

const BY_STATUS: Record<ResourceReport['status'], Standing> = {
  'in-sync': 'direct',
  drifted: 'direct',
  missing: 'direct',
  unknown: 'unread',
  'not-compared': 'not-compared',
};

const countedIn = oncePerObject(({ resources }: ServiceReport): Counted[] =>
  resources
    .filter((one) => !isRivalClaim(one))
    .map(({ type, status }) => ({ type, count: 1, standing: BY_STATUS[status] })),
);

function notScanned({ services, unscanned }: Estate, states: readonly Believed[]): Counted[] {
  if (!unscanned) return [];
  const types = new Map(states.flatMap(({ content }) => content.resources.map(({ key, type }) => [key, type])));
  for (const { report } of services) for (const { key } of report.resources) types.delete(key);
  return [...types.values()].map((type) => ({ type, count: 1, standing: unscanned }));
}

/** The types that no table describes. One that is in a state and in a plan of that state counts once. */
function notRead({ services, providers, policy }: Estate, states: readonly Believed[]): Counted[] {
  const reported = new Map(services.filter(({ report }) => isReported(report)).map((one) => [one.report.id, one]));
  const unwatched = oncePer(
    (type: string) => type,
    (type: string): Standing | undefined => {
      const instance = { address: '', type, attributes: {}, marks: [] };
      const isWanted =
        providers.some(({ review }) => review.owns(instance)) || matchesAny(policy.plans?.types ?? [], type);
      return isWanted ? 'no-plan' : isOfOtherCdn(type) ? 'other-cdn' : undefined;
    },
  );
  return withTheirPlans(states, policy).flatMap((alike) => {
    const plans = alike.flatMap(({ name }) => reported.get(name) ?? []);
    const standingOf = ({ address, type, isOfCdn }: Unsupported): Standing | undefined => {
      const said = plans.flatMap(({ report, isStale }) => {
        const resource = byAddress(report).get(address);
        return resource ? [!isStale && resource.status !== 'unknown' && !resource.isUnrefreshed] : [];
      });
      if (said.length > 0) return said.includes(true) ? 'reported' : 'old-plan';
      return isOfCdn ? 'no-plan' : unwatched(type);
    };
    return alike[0].content.unsupported.map((one) => ({ type: one.type, count: 1, standing: standingOf(one) })) ?? [];
  });
}

const byAddress = oncePerObject(({ resources }: ServiceReport) => new Map(resources.map((one) => [one.address, one])));
const keysIn = oncePerObject(({ resources }: ParsedState) => new Set(resources.map(({ key }) => key)));
const addressesIn = oncePerObject(({ unsupported }: ParsedState) => new Set(unsupported.map(({ address }) => address)));

/** Each state, followed by the plans that were made from it. Where it is not watched, the first of them stands in. */
function withTheirPlans(states: readonly Believed[], policy: Policy): [Believed, ...Believed[]][] {
  const holding = states.filter(({ content }) => content.unsupported.length > 0);
  const groups = holding.filter(({ content }) => !isPlan(content)).map((state): [Believed, ...Believed[]] => [state]);
  for (const plan of holding.filter(({ content }) => isPlan(content))) {
    const [group, rival] = groups.filter(([state]) => isPlanOf(plan, state, policy));
    if (group && (!rival || plan.content.resources.length > 0)) group.push(plan);
    else groups.push([plan]);
  }
  return groups;
}

/** Workspaces share addresses, so those decide only where there are no ids. A plan vouches within its own labels. */
function isPlanOf(plan: Believed, state: Believed, policy: Policy): boolean {
  const [{ resources, unsupported }, labels] = [plan.content, labelsOf(policy, [plan.name])];
  const isAlike =
    resources.length + state.content.resources.length > 0
      ? resources.some(({ key }) => keysIn(state.content).has(key))
      : !isPlan(state.content) && unsupported.every(({ address }) => addressesIn(state.content).has(address));
  return isAlike && labelsOf(policy, [state.name]).every((label) => labels.includes(label));
}
