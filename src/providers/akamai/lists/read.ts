// A scan lists the account's lists in one call, and reads the entries of those that have moved.

import { once } from '../../../core/collections.ts';
import { compare } from '../../../core/diff/compare.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport, Unmanaged } from '../../../core/diff/report.ts';
import { Failure, fallBackOn } from '../../../core/failure.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { Reader } from '../../../http/gateway.ts';
import type { Comparison, Listing, ReadContext, ServiceReader } from '../../kit/read/reader.ts';
import { basisOf } from '../../kit/read/turns.ts';
import type { ManagedService } from '../../provider.ts';
import { inWords, NETWORKS, type Network } from '../ids.ts';
import { networkOf } from '../kinds/index.ts';
import { asksForActive, findingsOn, isKnown } from './activations.ts';
import type { ListApi, LiveList } from './list-api.ts';

/** A scan reads so many by themselves, and any more in one call, which brings Akamai's own long lists with it. */
const MOST_SINGLE_READS = 10;

/** What an activation would put in force on a network, with what is there now on the side of state. */
export interface Waiting {
  differences: Difference[];
  /** Otherwise Akamai does not say what is there, and they are measured from state. */
  isExact: boolean;
}

/** What repairs work from. */
export interface ListRead {
  list: LiveList;
  fields(): Group;
  resource?: Resource;
  /** The networks on which state has it active, production first. `waiting` is not read by a scan. */
  networks: { network: Network; activation: Resource; waiting?: Waiting }[];
}

export function listsOf(
  api: ListApi,
  { once, http }: ReadContext,
  withEntries = false,
): Promise<Map<string, LiveList>> {
  const read = async (): Promise<Map<string, LiveList>> =>
    new Map((await api.all(http, withEntries)).map((list) => [list.id, list]));
  return once(`lists ${withEntries}`, read);
}

export async function inventory(api: ListApi, context: ReadContext): Promise<Listing['items']> {
  const own = [...(await listsOf(api, context)).values()].filter(({ isReadOnly }) => !isReadOnly);
  return own.map(({ id, name }) => ({ id, name, kind: api.kind, serving: 'not-applicable' }));
}

export function reader(api: ListApi, context: ReadContext): ServiceReader<LiveList> {
  const { http, mask, clock, purpose } = context;
  const normalised = (values: JsonObject): Group => normalise(api.table, values, { side: 'live', mask });
  let singleReads = 0;

  async function valuesOf(list: LiveList, through: Reader): Promise<JsonObject> {
    if (list.values) return list.values;
    const many =
      ++singleReads > MOST_SINGLE_READS ? await listsOf(api, context, true).catch(fallBackOn(undefined)) : undefined;
    const values = many?.get(list.id)?.values ?? (await api.find(through, list.id))?.values;
    if (!values)
      throw new Failure(`Akamai lists the ${api.noun}, and does not give it. It may just have been deleted.`);
    return values;
  }

  async function waitingOn(
    network: Network,
    list: LiveList,
    values: JsonObject,
    resource?: Resource,
  ): Promise<Waiting> {
    const ofEntries = (all: Difference[]): Difference[] => all.filter(({ path }) => path[0] === api.entries);
    const from = (earlier: Group): Difference[] =>
      ofEntries(compare(api.table, earlier, normalised(values)).differences);
    if (list.status[network] === 'ACTIVE') return { differences: [], isExact: true };
    const active = await activeValues(network, list).catch(fallBackOn(undefined));
    if (active) return { differences: from(normalised(active)), isExact: true };
    const known = resource && (api.asWholeList?.(resource) ?? resource).fields;
    return { differences: from(known ?? normalised({ [api.entries]: [] })), isExact: false };
  }

  async function activeValues(network: Network, { id, status, version }: LiveList): Promise<JsonObject | undefined> {
    if (!api.valuesAt || status[network] !== 'MODIFIED') return undefined;
    const { version: active = version } = await api.activationOn(http, id, network);
    return active < version ? api.valuesAt(http, id, active) : undefined;
  }

  async function compareList(service: ManagedService, list: LiveList): Promise<Comparison> {
    const readable = service.resources.filter(({ fault }) => !fault);
    const resource = readable.find(({ kind }) => kind === api.kind);
    const activations = readable.filter(({ kind }) => kind === `${api.kind}-activation`);
    const activationOn = (network: Network): Resource | undefined =>
      activations.find((one) => networkOf(one) === network);
    const basis = JSON.stringify([list.version, list.updatedAt, resource && basisOf(resource)]);
    const values = await context.inTurn(resource?.key ?? service.id, basis, (through) => valuesOf(list, through));

    const reportOf = (one: Resource): ResourceReport => {
      if (one.fault) return reportOn(one, { status: 'unknown', reason: one.fault });
      if (activations.includes(one)) return activationReport(one, list);
      if (one !== resource)
        return reportOn(one, { status: 'not-compared', reason: `The list is compared as a ${api.noun}.` });
      const findings = activationOn('PRODUCTION') ? [] : findingsOn('PRODUCTION', list.status.PRODUCTION, false);
      return reportOn(one, { ...api.compare(one, values, { mask, now: clock.now() }), findings });
    };
    const networks = NETWORKS.flatMap((network) => {
      const activation = activationOn(network);
      return activation && asksForActive(activation) ? { network, activation } : [];
    }).map(async (on) => ({
      ...on,
      waiting: purpose === 'scan' ? undefined : await waitingOn(on.network, list, values, resource),
    }));
    const live: ListRead = {
      list,
      resource,
      networks: await Promise.all(networks),
      fields: once(() => normalised(values)),
    };
    return {
      report: { serving: 'not-applicable', resources: service.resources.map(reportOf) },
      isActivating: list.status.PRODUCTION === 'PENDING_ACTIVATION',
      unmanaged: NETWORKS.flatMap((network) => (activationOn(network) ? [] : importable(api, list, network))),
      live,
    };
  }

  return {
    listed: async ({ id }) => (await listsOf(api, context)).get(id),
    read: ({ id }) => api.find(http, id),
    absence: async () => ({ noun: api.noun, live: null }),
    compare: compareList,
  };
}

function activationReport(activation: Resource, list: LiveList): ResourceReport {
  const network = networkOf(activation);
  const status = list.status[network];
  if (isKnown(status))
    return reportOn(activation, { findings: findingsOn(network, status, asksForActive(activation)) });
  const reason = `Akamai gives the list no status on ${inWords(network)} that Driftline knows. Look in Control Center.`;
  return reportOn(activation, { status: 'unknown', reason });
}

function importable({ kind, importsActivations }: ListApi, list: LiveList, network: Network): Unmanaged[] {
  if (!importsActivations || !['ACTIVE', 'MODIFIED'].includes(list.status[network] ?? '')) return [];
  const [id, name] = [`${list.id}:${network}`, `${list.name} on ${inWords(network)}`];
  return [{ provider: 'akamai', id, name, kind: `${kind}-activation`, serving: 'not-applicable' }];
}
