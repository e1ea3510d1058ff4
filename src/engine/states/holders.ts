// Which states have each service, or once had it.

import { groupBy, unique } from '../../core/collections.ts';
import { isRivalClaim, ownKeyOf, serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Holding, StateRecord } from '../../store/states.ts';
import { isTrustedPush, type Policy, senderOf } from '../access/policy.ts';
import type { Deps } from '../runtime/deps.ts';
import { isPlan, resourcesOfStates } from './resources.ts';
import { believedStates, isPushed, type StateSet } from './state-set.ts';
import { breakBetween, isLaterRevision } from './suspicion.ts';

/**
 * Why a state shows nothing of a service that it had. `released`: its next revision is without it. `overwritten`: so
 * is the file, which is no next revision. `unwatched`: its source has left the configuration.
 */
type Absence = 'unread' | 'released' | 'overwritten' | 'vanished' | 'unwatched';

/** One state and one service. */
export interface Holder {
  state: string;
  /** Absent for a state that a source lists. */
  sender?: string;
  holding: Holding;
  /** What it has now. With an absence, nothing. */
  resources: Resource[];
  absence?: Absence;
}

export interface Evidence extends Deps<'providers' | 'policy'> {
  stateSet: StateSet;
  records: ReadonlyMap<string, StateRecord>;
}

interface Member {
  provider: Provider;
  id: string;
  resource: Resource;
}

/** Of states that came before format 6. Any that is seen since comes after them. */
const LAST_OLD_ARRIVAL = 3;

/** By service key. The holdings are copies, which the caller may change. */
export function holdersOf(evidence: Evidence): Map<string, Holder[]> {
  const { stateSet, records, policy } = evidence;
  const contents = new Map(believedStates(stateSet).map(({ name, content }) => [name, content]));
  const origins = new Map([...records.values(), ...stateSet.states].map((one) => [one.name, one]));
  const senders = new Map([...origins.values()].filter(isPushed).map(({ name }) => [name, senderOf(policy, name)]));
  const absenceOf = absencesIn(stateSet);
  const members = groupBy(membersIn(evidence, senders), ({ provider, id }) =>
    serviceKey({ provider: provider.name, id }),
  );
  const remembered = groupBy(
    [...records.values()].flatMap((record) => (record.holdings ?? []).map((holding) => ({ record, holding }))),
    ({ holding }) => serviceKey(holding.service),
  );

  const holdersOfService = (service: string): Holder[] => {
    const before = new Map(remembered.get(service)?.map((one) => [one.record.name, one]));
    const now = groupBy(members.get(service) ?? [], ({ resource }) => resource.stateName);
    const next = Math.max(0, ...[...before.values()].map(({ holding }) => holding.lastArrivalSeen + 1));

    const present = [...now].flatMap(([state, own]): Holder[] => {
      const [[first], content, sender] = [own, contents.get(state), senders.get(state)];
      if (!first || !content) return [];
      const resources = own.map(({ resource }) => resource);
      const earlier = before.get(state)?.holding;
      const { name } = first.provider.describe({ id: first.id, resources, knownFindings: [] });
      // Of two that come together, an older revision of the other is the copy.
      const isOlder = [...now.keys()].some(
        (other) => senders.get(other) === sender && isLaterRevision(contents.get(other) ?? {}, content),
      );
      const holding = {
        ...shareOf({ provider: first.provider.name, id: first.id, name }, resources),
        revision: { serial: content.serial, lineage: content.lineage },
        isPlan: isPlan(content),
        arrival: earlier?.keys.length ? earlier.arrival : next + Number(isOlder),
        lastArrivalSeen: earlier?.lastArrivalSeen ?? 0,
        hadSay: earlier?.hadSay ?? false,
        hasLeft: false,
      };
      return [{ state, sender, holding, resources }];
    });
    const latest = Math.max(...present.map(({ holding }) => Math.max(holding.arrival, holding.lastArrivalSeen)));
    for (const { holding } of present) holding.lastArrivalSeen = latest;

    const absent = [...before].flatMap(([state, { record, holding }]): Holder[] => {
      if (now.has(state)) return [];
      const absence = absenceOf(record, holding);
      const hasLeft = holding.hasLeft || absence !== 'unread';
      return [{ state, sender: senders.get(state), holding: { ...holding, hasLeft }, resources: [], absence }];
    });
    return [...present, ...absent];
  };
  return new Map(unique([...members.keys(), ...remembered.keys()]).map((key) => [key, holdersOfService(key)]));
}

/** For a record from before format 6: the latest reports say what its state held. */
export function holdingsIn(reports: readonly ServiceReport[], policy: Policy): (record: StateRecord) => Holding[] {
  const shares = groupBy(
    reports.flatMap((report) =>
      [...groupBy(report.resources, ({ stateName }) => stateName)].map(([state, own]) => ({ state, own, report })),
    ),
    ({ state }) => state,
  );
  return (record) =>
    (shares.get(record.name) ?? []).map(({ own, report: { provider, id, name } }) => ({
      ...shareOf({ provider, id, name }, own),
      revision: { serial: record.serial, lineage: record.lineage },
      isPlan: false,
      // Nothing says which was pushed first, so one that may drive repairs leads, and then the one that was compared.
      arrival: isPushed(record) ? (isTrustedPush(policy, record.name) ? 0 : 2) + Number(own.every(isRivalClaim)) : 0,
      lastArrivalSeen: LAST_OLD_ARRIVAL,
      hadSay: false,
      hasLeft: false,
    }));
}

function shareOf(
  service: Holding['service'],
  resources: readonly Pick<Resource, 'key' | 'id' | 'address'>[],
): Pick<Holding, 'service' | 'keys' | 'address' | 'hasMain'> {
  const main = resources.find(({ id }) => id.toLowerCase() === service.id.toLowerCase());
  const address = (main ?? resources[0])?.address ?? '';
  return { service, keys: unique(resources.map(ownKeyOf)), address, hasMain: main !== undefined };
}

/** Each sender's states are sorted into services apart, since a link in one could move a resource of another. */
function membersIn({ stateSet, providers }: Evidence, senders: ReadonlyMap<string, string>): Member[] {
  const bySender = groupBy(resourcesOfStates(stateSet, senders), ({ stateName }) => senders.get(stateName) ?? '');
  const sorted = (resources: readonly Resource[]): Member[] =>
    providers.flatMap((provider) =>
      [...provider.group(resources.filter((resource) => resource.provider === provider.name))].flatMap(([id, own]) =>
        own.map((resource) => ({ provider, id, resource })),
      ),
    );
  const listed = sorted(bySender.get('') ?? []);
  const listedIds = new Map(listed.map(({ resource, id }) => [resource.key, id]));
  const pushed = [...bySender].flatMap(([sender, resources]) => (sender ? sorted(resources) : []));
  return [...listed, ...pushed.map((one) => ({ ...one, id: listedIds.get(one.resource.key) ?? one.id }))];
}

function absencesIn(stateSet: StateSet): (record: StateRecord, holding: Holding) => Absence {
  const states = new Map(stateSet.states.map((state) => [state.name, state]));
  const sources = new Set(stateSet.sources.map(({ name }) => name));
  return ({ name, source }, { revision }) => {
    const state = states.get(name);
    if (!state) return sources.has(source) ? 'vanished' : 'unwatched';
    if (state.fault || !state.content) return 'unread';
    return breakBetween(revision, state.content) ? 'overwritten' : 'released';
  };
}
