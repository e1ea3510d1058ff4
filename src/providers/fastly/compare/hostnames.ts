// The hostnames that a service should serve: the domains of its version, and the versionless ones linked to it.
import { groupBy } from '../../../core/collections.ts';
import { HOSTNAME_NOT_SERVED, type HostnameReading, servedIn } from '../../../core/diff/hostnames.ts';
import type { Break, ResourceReport } from '../../../core/diff/report.ts';
import { everyDifferenceIn } from '../../../core/diff/report-queries.ts';
import { fallBackOn } from '../../../core/failure.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, keysAt, textAt } from '../../../core/value/value.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import { isDomain, platformOf } from '../kinds/index.ts';
import { allDomains } from '../read/unmanaged.ts';
import { isLocked, recordedBy } from '../read/versions.ts';
import type { ServiceReading } from './service.ts';

/** One path to a hostname. With no breaks, it is served if it was read. */
interface HostnamePath {
  name: string;
  breaks: Break[];
  isRead: boolean;
}

export async function readHostnames(
  service: ManagedService,
  reports: readonly ResourceReport[],
  reading: ServiceReading,
): Promise<HostnameReading> {
  const main = service.resources.find(platformOf);
  const inVersion = main && !main.fault ? await domainsOf(reading.served, reading) : undefined;
  const versionless = await versionlessPaths(service, reports, reading);
  const paths = [...(main ? await versionedPaths(main, inVersion, reading) : []), ...versionless];
  const served = [
    ...(inVersion ?? []),
    ...versionless.filter(({ isRead, breaks }) => isRead && breaks.length === 0).map(({ name }) => name),
  ];

  // A hostname may have gone from the version to a versionless domain that no state has.
  const isServed = servedIn({ served });
  const isInDoubt =
    paths.some(({ name, breaks }) => breaks.length > 0 && !isServed(name)) ||
    service.knownFindings.some(({ rule }) => rule === HOSTNAME_NOT_SERVED);
  return {
    inState: [...groupBy(paths, ({ name }) => name)].map(([name, own]) => ({
      name,
      breaks: own.every(({ isRead }) => isRead) ? own.map(({ breaks }) => breaks).filter(({ length }) => length) : [],
    })),
    served: [...served, ...(isInDoubt ? await attachedBesides(service, reading) : [])],
  };
}

async function domainsOf(version: number | undefined, { versions }: ServiceReading): Promise<string[] | undefined> {
  const names = (content: Group): string[] => keysAt(content, 'domain').map((name) => name.toLowerCase());
  return version === undefined ? undefined : versions.read(version).then(names, fallBackOn(undefined));
}

async function versionedPaths(
  main: Resource,
  inVersion: string[] | undefined,
  reading: ServiceReading,
): Promise<HostnamePath[]> {
  const present = new Set(inVersion);
  const paths = keysAt(main.fields, 'domain').map((key): HostnamePath => {
    const name = key.toLowerCase();
    const breaks = inVersion && !present.has(name) ? [{ resource: main.key, path: ['domain', key] }] : [];
    return { name, breaks, isRead: inVersion !== undefined };
  });
  const { pending, active } = recordedBy(main);
  if (pending === undefined || paths.every(({ breaks }) => breaks.length === 0)) return paths;
  const mayHaveServed = pending <= (reading.served ?? 0) && isLocked(reading.live, pending);
  if (mayHaveServed) return paths;
  // What only a pending version has is not meant to be served yet.
  const released = new Set(await domainsOf(active, reading));
  return paths.filter(({ name }) => present.has(name) || released.has(name));
}

async function versionlessPaths(
  { id, resources }: ManagedService,
  reports: readonly ResourceReport[],
  reading: ServiceReading,
): Promise<HostnamePath[]> {
  const reportOf = new Map(reports.map((report) => [report.key, report]));
  const byDomain = groupBy(resources.filter(isDomain), (resource) => resource.id);
  const linked = [...byDomain].filter(([, own]) => own.some(({ fields }) => textAt(fields, 'service_id') === id));
  const paths = linked.map(async ([domainId, own]): Promise<HostnamePath> => {
    const ofDomain = own.flatMap(({ key }) => reportOf.get(key) ?? []);
    const record = own.find(({ kind }) => kind === 'domain');
    // A link has only the domain's id, and a masked name must not be shown.
    const name = record
      ? textAt(record.fields, 'fqdn')
      : (await allDomains(reading).catch(fallBackOn([]))).find((domain) => domain.id === domainId)?.fqdn;
    return {
      name: name?.toLowerCase() || `domain ${domainId}`,
      breaks: ofDomain.flatMap(breaksIn),
      isRead: ofDomain.every(({ status }) => status !== 'unknown'),
    };
  });
  return Promise.all(paths);
}

function breaksIn(report: ResourceReport): Break[] {
  const paths = everyDifferenceIn(report)
    .map(({ path }) => path)
    .filter(([field]) => field === 'service_id' || field === 'fqdn');
  return (report.status === 'missing' ? [[]] : paths).map((path) => ({ resource: report.key, path }));
}

/** Not every token may list domains, and that must not hide an outage. */
async function attachedBesides(
  { id, resources }: ManagedService,
  { inTurn, stamp }: ServiceReading,
): Promise<string[]> {
  const compared = new Set(resources.filter(isDomain).map((resource) => resource.id));
  const domains = await inTurn(`the domains of ${id}`, stamp, (http) => new FastlyClient(http).domains(id)).catch(
    fallBackOn([]),
  );
  return domains.filter((one) => one.service_id === id && !compared.has(one.id)).map(({ fqdn }) => fqdn.toLowerCase());
}
