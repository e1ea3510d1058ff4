// Which shared resources belong to which services. It goes by what state says, so it holds whatever a read finds.
import { groupBy, once, oncePer, oncePerObject, unique } from '../collections.ts';
import { ownKeyOf, serviceKey } from '../diff/keys.ts';
import type { ResourceReport, ServiceRef, ServiceReport } from '../diff/report.ts';
import { reliancesAmong } from './reliances.ts';
import { plain, ServiceIndex } from './service-index.ts';

type Services = ReadonlySet<ServiceReport>;

/** What a service has of one shared resource. Services that have the same of it have the same object. */
export interface Share {
  whole: ServiceReport;
  /** The same with only the service's resources, such as a zone with the records of its hostnames. */
  part(): ServiceReport;
}

interface Reach {
  admits(service: ServiceReport): boolean;
  /** All that any of its resources belongs to. */
  services: Set<ServiceReport>;
  /** By key, the resources that name their own services. The others belong to all. */
  particular: Map<string, Services>;
}

const NONE: Services = new Set();

export class Belonging {
  readonly #reach = new Map<string, Reach>();
  readonly #shares = new Map<string, Share[]>();

  constructor(reports: readonly ServiceReport[]) {
    const shared = reports.filter(({ isShared }) => isShared);
    if (shared.length === 0) return;
    const index = new ServiceIndex(reports.filter(({ isShared }) => !isShared));
    for (const unit of shared) this.#reach.set(serviceKey(unit), reachOf(unit, index));
    this.#passOn(reports);
    for (const unit of shared) this.#shareOut(unit);
  }

  /** The services that a shared resource belongs to, or one resource of it does. */
  servicesOf(unit: ServiceRef, resource?: string): Services {
    const reach = this.#reach.get(serviceKey(unit));
    const own = resource === undefined ? undefined : reach?.particular.get(ownKeyOf({ key: resource }));
    return own ?? reach?.services ?? NONE;
  }

  /** The services that any of these resources belongs to, by name. One without a key stands for the whole. */
  affectedBy(unit: ServiceRef, resources: readonly (string | undefined)[] = [undefined]): ServiceReport[] {
    const groups = new Set(resources.map((resource) => this.servicesOf(unit, resource)));
    return [...new Set([...groups].flatMap(inOrderOfName))].sort(byName);
  }

  /** The labels whose channels hear of it through its services. A pushed state cannot listen in on another label. */
  labelsServed(unit: ServiceReport, resource?: string): string[] {
    const services = this.servicesOf(unit, resource);
    return labelsAmong(unit.labels?.length ? trustedAmong(services) : services);
  }

  sharesOf(service: ServiceRef): readonly Share[] {
    return this.#shares.get(serviceKey(service)) ?? [];
  }

  /** Whether each of its resources shows on the page of a service that `counts`, so that it needs no row. */
  isShownElsewhere(unit: ServiceRef, counts: (service: ServiceReport) => boolean = () => true): boolean {
    const reach = this.#reach.get(serviceKey(unit));
    const hasOne = (services: Services): boolean => {
      for (const service of services) if (counts(service)) return true;
      return false;
    };
    return reach !== undefined && [reach.services, ...reach.particular.values()].every(hasOne);
  }

  /** What is relied on belongs to the services of whatever relies on it, however long the chain. */
  #passOn(reports: readonly ServiceReport[]): void {
    const reliances = groupBy(reliancesAmong(reports), ({ report }) => serviceKey(report));
    const pending = new Set(reliances.keys());
    for (const from of pending) {
      pending.delete(from);
      // Thousands of rules may rely on one list, and all have the same services.
      const passedTo = oncePerObject((_: Services) => new Set<string>());
      for (const { report, resource, id } of reliances.get(from) ?? []) {
        const services = report.isShared ? this.servicesOf(report, resource) : new Set([report]);
        const to = serviceKey({ provider: report.provider, id });
        const reach = this.#reach.get(to);
        if (!reach || passedTo(services).has(to)) continue;
        passedTo(services).add(to);
        const { size } = reach.services;
        for (const service of services) if (reach.admits(service)) reach.services.add(service);
        if (reach.services.size > size) pending.add(to);
      }
    }
  }

  #shareOut(unit: ServiceReport): void {
    const reach = this.#reach.get(serviceKey(unit));
    if (!reach) return;
    const { services, particular } = reach;
    const pairs = [...particular].flatMap(([key, own]) => [...own].map((service) => ({ key, service })));
    const particularOf = groupBy(pairs, ({ service }) => serviceKey(service));
    const resources = once(() =>
      groupBy(unit.resources, (one) => (particular.has(ownKeyOf(one)) ? ownKeyOf(one) : '')),
    );
    const shareWith = oncePer(
      (keys: string[]) => keys.join('\n'),
      (keys): Share => {
        const own = (): ResourceReport[] => ['', ...keys].flatMap((key) => resources().get(key) ?? []);
        return {
          whole: unit,
          part: once(() => (keys.length < particular.size ? { ...unit, resources: own() } : unit)),
        };
      },
    );
    for (const service of services) {
      const key = serviceKey(service);
      const shares = this.#shares.get(key) ?? [];
      shares.push(shareWith((particularOf.get(key) ?? []).map((pair) => pair.key)));
      this.#shares.set(key, shares);
    }
  }
}

function reachOf({ provider, ties = [], labels: own = [], isUntrusted }: ServiceReport, index: ServiceIndex): Reach {
  // Whoever can push a state could otherwise colour any team's service, and page that team.
  const admits = ({ labels = [] }: ServiceReport): boolean => !isUntrusted || labels.every((one) => own.includes(one));
  const reach: Reach = { admits, services: new Set(), particular: new Map() };
  const recorded = new Set(ties.flatMap(({ serves }) => serves?.dnsNames ?? []).map(plain));
  for (const { resource, serves, isOwner } of ties) {
    if (!serves) continue;
    const services = new Set(index.find(provider, serves, recorded).filter(admits));
    for (const service of services) reach.services.add(service);
    if (!isOwner) reach.particular.set(resource, services);
  }
  return reach;
}

const labelsAmong = oncePerObject((services: Services): string[] =>
  unique([...services].flatMap(({ labels = [] }) => labels)),
);

const trustedAmong = oncePerObject(
  (services: Services): Services => new Set([...services].filter(({ isUntrusted }) => !isUntrusted)),
);

const compareText = new Intl.Collator('en', { numeric: true }).compare;

function byName(a: ServiceReport, b: ServiceReport): number {
  return compareText(a.name, b.name);
}

/** Sorted once, a large group then costs little to sort again. */
const inOrderOfName = oncePerObject((services: Services): ServiceReport[] => [...services].sort(byName));
