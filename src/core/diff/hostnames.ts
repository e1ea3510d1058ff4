// "Serving" is per hostname: one that state serves and live does not is an outage, whatever the others do.
import { unique } from '../collections.ts';
import type { Problem } from '../episode/episode.ts';
import { count } from '../text/words.ts';
import { isUnder } from '../value/glob.ts';
import { PathIndex } from '../value/path-index.ts';
import type { Resource } from '../value/resource.ts';
import type { Finding } from './finding.ts';
import { subjectOf } from './keys.ts';
import type { Break, HostnameCheck, LostHostname, Offer, ServiceReport, Serving } from './report.ts';
import { ownResource } from './report-queries.ts';

export const HOSTNAME_NOT_SERVED = 'hostname-not-served';

/** What a provider read about a service's hostnames, which are in lower case. */
export interface HostnameReading {
  /** Those that state serves. One that is not served and has no `breaks` is unknown. */
  inState: Pick<LostHostname, 'name' | 'breaks'>[];
  /** Those that live is known to serve, in state or not. */
  served: string[];
}

/** Adds what a single look can tell. */
export function withHostnames(
  report: ServiceReport,
  reading: HostnameReading | undefined,
  resources: Iterable<Resource>,
): ServiceReport {
  return reading ? withCheck(report, checkHostnames(report, reading, deliberateIn(report, resources))) : report;
}

export function checkHostnames(
  { serving }: ServiceReport,
  reading: HostnameReading,
  isExcused: (place: Break, name: string) => boolean,
): HostnameCheck {
  const check: HostnameCheck = { served: [], lost: [], unknown: [], excused: [] };
  const isServed = servedIn(reading);
  for (const { name, breaks } of reading.inState) {
    const unexcused = breaks.filter((way) => !way.some((place) => isExcused(place, name)));
    if (isServed(name)) check[serving === 'no' ? 'unknown' : 'served'].push(name);
    else if (unexcused.length > 0) check.lost.push({ name, breaks: unexcused });
    else check[breaks.length > 0 ? 'excused' : 'unknown'].push(name);
  }
  return check;
}

/** A wildcard stands for one label. */
export function servedIn({ served }: Pick<HostnameReading, 'served'>): (name: string) => boolean {
  const names = new Set(served);
  return (name) => names.has(name) || names.has(name.replace(/^[^.]+\./, '*.'));
}

/** Tells the places that something else owns, that a repair set on purpose, or whose value in state never served. */
export function deliberateIn(report: ServiceReport, resources: Iterable<Resource>): (place: Break) => boolean {
  const configured = new Map([...resources].map(({ key, ignores }) => [key, ignores]));
  // A report has the rules masked as its paths are, but only once it has been compared.
  const ignores = new Map(
    report.resources.map(({ key, ignored }) => [key, [...(configured.get(key) ?? []), ...ignored]]),
  );
  const setAside = new Map(
    report.resources.map(({ key, aheadOfState, unapplied = [] }) => [
      key,
      new PathIndex([...aheadOfState, ...unapplied]),
    ]),
  );
  return ({ resource, path }) =>
    (ignores.get(resource) ?? []).some((ignore) => !ignore.isFromCode && isUnder(path, ignore.path)) ||
    (setAside.get(resource)?.overlapping(path) ?? []).some((one) => one.path.length <= path.length);
}

/** Raises a finding for each lost hostname that no other finding explains, unless `isRaised` already says whether to. */
export function withCheck(
  report: ServiceReport,
  hostnameCheck: HostnameCheck,
  isRaised?: (lost: LostHostname) => boolean | undefined,
): ServiceReport {
  const outages = new Set(
    report.resources.flatMap(({ key, findings }) =>
      findings
        .filter(({ severity, rule }) => severity === 'critical' && rule !== HOSTNAME_NOT_SERVED)
        .map(({ path }) => subjectOf(key, { path })),
    ),
  );
  const isExplained = ({ breaks }: LostHostname): boolean =>
    report.serving === 'no' ||
    breaks.every((way) => way.some(({ resource, path }) => outages.has(subjectOf(resource, { path }))));
  const findings = hostnameCheck.lost
    .filter((lost) => isRaised?.(lost) ?? !isExplained(lost))
    .map((lost) => findingAbout(lost, report));
  const owner = ownResource(report);
  const resources = report.resources.map((one) =>
    one === owner
      ? { ...one, findings: [...one.findings.filter(({ rule }) => rule !== HOSTNAME_NOT_SERVED), ...findings] }
      : one,
  );
  return { ...report, hostnameCheck, resources };
}

function findingAbout({ name, breaks, isAbsorbed }: LostHostname, { isStandby }: ServiceReport): Finding {
  return {
    ...about(name),
    severity: isStandby ? 'info' : 'critical',
    covers: breaks.flat(),
    title: `${name} is not served`,
    message: isAbsorbed
      ? `This service no longer answers on ${name}. State has recorded the loss since, as a refresh does. Put it back, or accept this if it is meant.`
      : `According to state this service serves ${name}, but the live configuration does not, so requests for it fail unless another service has taken it over.`,
    acceptable: isAbsorbed,
  };
}

function about(name: string): Pick<Finding, 'rule' | 'path'> {
  return { rule: HOSTNAME_NOT_SERVED, path: [name] };
}

/** Where live breaks the ways to a hostname, if the problem is that it is lost. */
export function breaksBehind(problem: Problem): Break[] | undefined {
  if (problem.type !== 'finding' || problem.rule !== HOSTNAME_NOT_SERVED) return undefined;
  return problem.covers?.map(({ resource = '', path }) => ({ resource, path }));
}

export function hostnameSubject(report: ServiceReport, name: string): string {
  return subjectOf(ownResource(report)?.key ?? '', about(name));
}

/** The subject of the difference at that place, or of the resource's being missing. */
export function subjectAt({ resource, path }: Break): string {
  return subjectOf(resource, { path, rule: path.length === 0 ? 'resource-missing' : undefined });
}

/** An offer that mends one whole way to a hostname ends its finding, and goes before the others. */
export function hostnamesFirst<O extends Offer>(offers: O[], report: ServiceReport): O[] {
  const findings = ownResource(report)?.findings.filter(({ rule }) => rule === HOSTNAME_NOT_SERVED) ?? [];
  const raised = new Set(findings.map(({ path }) => path[0]));
  // Where the whole service is off, switching it on is the first thing to do.
  if (raised.size === 0 || report.serving === 'no') return offers;
  const lost = report.hostnameCheck?.lost.filter(({ name }) => raised.has(name)) ?? [];
  const judged = offers.map((offer) => {
    const resolved = new Set(offer.resolves);
    const ended = lost
      .filter(({ breaks }) => breaks.some((way) => way.every((place) => resolved.has(subjectAt(place)))))
      .map(({ name }) => hostnameSubject(report, name));
    return { offer: { ...offer, resolves: unique([...ended, ...offer.resolves]) }, mends: Number(ended.length > 0) };
  });
  return judged.sort((a, b) => b.mends - a.mends).map(({ offer }) => offer);
}

/** Each hostname that should be served, and whether it is. */
export function hostnamesOf(report: ServiceReport): { name: string; serving: Serving }[] {
  const { served = [], lost = [], unknown = report.hostnames } = report.hostnameCheck ?? {};
  const as = (serving: Serving) => (name: string) => ({ name, serving });
  return [
    ...lost.map(({ name }) => name).map(as('no')),
    ...unknown.map(as(report.serving === 'no' ? 'no' : 'unknown')),
    ...served.map(as('yes')),
  ];
}

export interface HostnameCount {
  served: number;
  total: number;
}

/** Present when a service that serves has lost some of its hostnames. */
export function shortfallOf({ serving, hostnameCheck }: ServiceReport): HostnameCount | undefined {
  if (serving !== 'yes' || !hostnameCheck?.lost.length) return undefined;
  const { served, lost, unknown } = hostnameCheck;
  return { served: served.length, total: served.length + lost.length + unknown.length };
}

/** `2 of 3 hostnames`. */
export function describeShortfall({ served, total }: HostnameCount): string {
  return `${served} of ${count(total, 'hostname')}`;
}

export function mayHaveLost(reading: HostnameReading): boolean {
  const isServed = servedIn(reading);
  return reading.inState.some(({ name, breaks }) => breaks.length > 0 && !isServed(name));
}
