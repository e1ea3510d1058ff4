import { groupBy, once } from '../collections.ts';
import { serviceKey } from '../diff/keys.ts';
import type { ServiceReport } from '../diff/report.ts';
import type { Served } from './ties.ts';

/** Finds the services that a shared resource names, without walking the fleet for each name. */
export class ServiceIndex {
  readonly #services: readonly ServiceReport[];
  readonly #byKey = once(() => new Map(this.#services.map((service) => [serviceKey(service), service])));
  /** Each hostname is also under the wildcard that covers it. */
  readonly #byName = once(() => {
    const hosts = this.#services.flatMap((service) =>
      service.hostnames.map((name) => ({ service, name: plain(name) })),
    );
    const covered = hosts.map((host) => ({ ...host, under: wildcardOver(host.name) }));
    return { exact: groupBy(hosts, ({ name }) => name), wildcard: groupBy(covered, ({ under }) => under) };
  });

  constructor(services: readonly ServiceReport[]) {
    this.#services = services;
  }

  /** `recorded` has the names that its zone has records for. A wildcard record does not answer for those. */
  find(provider: string, served: Served, recorded: ReadonlySet<string>): ServiceReport[] {
    const { services = [], hostnames = [], dnsNames = [] } = served;
    const onOwnCdn = (name: string): ServiceReport[] => {
      const isOwn = ({ service }: Host): boolean => service.provider === provider;
      const named = this.#hosts(name).filter(isOwn);
      // A pushed state's claim on a name takes nothing from the service with a wildcard over it.
      const isTaken = named.some(({ service }) => !service.isUntrusted);
      const covering = isTaken ? [] : (this.#byName().exact.get(wildcardOver(name)) ?? []).filter(isOwn);
      return [...named, ...covering].map(({ service }) => service);
    };
    const resolvedBy = (name: string): ServiceReport[] =>
      this.#hosts(name).flatMap((host) => (host.name === name || !recorded.has(host.name) ? [host.service] : []));
    return [
      ...services.flatMap((id) => this.#byKey().get(serviceKey({ provider, id })) ?? []),
      ...hostnames.map(plain).flatMap(onOwnCdn),
      ...dnsNames.map(plain).flatMap(resolvedBy),
    ];
  }

  #hosts(name: string): Host[] {
    const { exact, wildcard } = this.#byName();
    return (name.startsWith('*.') ? wildcard : exact).get(name) ?? [];
  }
}

interface Host {
  service: ServiceReport;
  name: string;
}

export function plain(hostname: string): string {
  return hostname.toLowerCase().replace(/\.$/, '');
}

function wildcardOver(hostname: string): string {
  return hostname.replace(/^[^.]*/, '*');
}
