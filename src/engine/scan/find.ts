import { unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { NamedService } from '../../core/episode/holding.ts';
import { hostnameIn, includesHostname } from '../../core/text/search.ts';
import type { Store } from '../../store/store.ts';
import type { Target } from '../targets/targets.ts';

type Described = NamedService & Pick<ServiceReport, 'hostnames' | 'isShared'>;

/** By the first of these that any service has: its name in state, id or key, then its hostname, then its live name. */
export async function findServices(name: string, targets: readonly Target[], store: Store): Promise<NamedService[]> {
  const services: Described[] = [];
  for (const target of targets) services.push(await described(target, store));
  const having = (matches: (service: Described) => boolean): NamedService[] | undefined => {
    const found = services.filter(matches).map(({ hostnames: _, isShared: __, ...service }) => service);
    return found.length > 0 ? found : undefined;
  };

  const hostname = hostnameIn(name);
  const among = (isOne: (service: Described) => boolean): NamedService[] | undefined =>
    having((one) => isOne(one) && [one.name, one.id, serviceKey(one)].includes(name)) ??
    having((one) => isOne(one) && hostname !== undefined && one.hostnames.includes(hostname)) ??
    having((one) => isOne(one) && hostname !== undefined && includesHostname(one.hostnames, hostname));
  // A certificate or a zone is often named after a hostname, which still means the service.
  const inState = among(({ isShared }) => hostname === undefined || !isShared) ?? among(() => true);
  if (inState) return inState;
  const renamed = await keysListedAs(name, targets);
  return having((service) => renamed.has(serviceKey(service))) ?? [];
}

async function described(target: Target, store: Store): Promise<Described> {
  // A state that cannot be read gives no name, and the service goes by the one that the page shows.
  const last = target.resources.some(({ fault }) => fault) ? await store.services.get(serviceKey(target)) : undefined;
  const { name, hostnames } = last?.report ?? target.connection.provider.describe(target);
  const { isShared } = target.connection.provider.tiesOf(target);
  return { provider: target.provider, id: target.id, name, hostnames, isShared };
}

/** An account is asked only if no scan has listed it, as when a command runs with no server. */
async function keysListedAs(name: string, targets: readonly Target[]): Promise<Set<string>> {
  const listings = await Promise.all(
    unique(targets.map(({ connection }) => connection)).map(
      (connection) =>
        connection.scanStatus.last ?? connection.account?.list(targets.filter((one) => one.connection === connection)),
    ),
  );
  const listed = listings.flatMap((listing) => listing?.inventory ?? []);
  return new Set(listed.filter((service) => service.name === name).map(serviceKey));
}
