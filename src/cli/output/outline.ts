// What the text and Markdown reports say. They differ only in how they set it.
import { groupBy } from '../../core/collections.ts';
import { describeDifference, formatPath } from '../../core/diff/difference.ts';
import { describeShortfall, shortfallOf } from '../../core/diff/hostnames.ts';
import type { ResourceReport, ServiceReport } from '../../core/diff/report.ts';
import { worstFirst } from '../../core/diff/severity.ts';
import { driftTest } from '../../core/diff/unapplied.ts';
import { HEALTHS, type Health, verdictsOf } from '../../core/diff/verdict.ts';
import { count } from '../../core/text/words.ts';
import type { CheckResult } from '../../engine/scan/check.ts';

export interface Line {
  /** A severity, or a word such as "unknown". */
  tag: string;
  text: string;
}

interface Outline {
  services: { health: Health; name: string; verdicts: string; resources: { address: string; lines: Line[] }[] }[];
  coverage: string[];
  summary: string;
}

const MATCHES = { yes: 'matches state', no: 'differs from state', unknown: 'unknown whether it matches state' };
const SERVING = { yes: 'serving', no: 'not serving', unknown: 'unknown whether it serves', 'not-applicable': '' };

export function outlineOf(result: CheckResult): Outline {
  const services = result.services
    .map(serviceOutline)
    .sort((a, b) => HEALTHS.indexOf(a.health) - HEALTHS.indexOf(b.health));
  const tally = [...groupBy(services, ({ health }) => health)].map(
    ([health, { length }]) => `${length} ${health.replace('-', ' ')}`,
  );
  const unreadable = result.faults.filter(({ scope }) => scope === 'state').length;
  const summary = [...tally, ...(unreadable > 0 ? [`${count(unreadable, 'state')} not read`] : [])].join(', ');
  return { services, coverage: coverageOf(result), summary: summary || 'Nothing was compared' };
}

function serviceOutline(service: ServiceReport): Outline['services'][number] {
  const { health, matchesState, serving } = verdictsOf(service);
  const shortfall = shortfallOf(service);
  const served = [SERVING[serving], service.versions.served, shortfall && `on ${describeShortfall(shortfall)}`];
  const verdicts = [served.filter(Boolean).join(' '), MATCHES[matchesState]].filter(Boolean).join(', ');
  const resources = service.resources.map((resource, index) => ({
    address: resource.sourcePosition ? `${resource.address} (${resource.sourcePosition})` : resource.address,
    lines: [...linesOf(resource), ...(index === 0 ? service.notes.map((text) => ({ tag: 'note', text })) : [])],
  }));
  return { health, name: service.name, verdicts, resources: resources.filter(({ lines }) => lines.length > 0) };
}

function linesOf(resource: ResourceReport): Line[] {
  const { status, reason, findings, differences, notCompared, ignored } = resource;
  const isDrift = driftTest(resource);
  return [
    ...findings.map(({ severity, message, rule }) => ({ tag: severity, text: `${message} (${rule})` })),
    ...(reason ? [{ tag: status.replace('-', ' '), text: reason }] : []),
    ...differences.toSorted(worstFirst).map((difference) => ({
      tag: isDrift(difference) ? difference.severity : 'not applied',
      text: describeDifference(difference),
    })),
    ...ignored.map(({ path, reason, differences }) => ({
      tag: 'ignored',
      text: `${formatPath(path)} (${count(differences.length, 'difference')}): ${reason}`,
    })),
    ...notCompared.map(({ path, reason }) => ({ tag: 'not compared', text: `${formatPath(path)}: ${reason}` })),
  ];
}

function coverageOf({ faults, unmanaged, unsupported, filteredOut }: CheckResult): string[] {
  const types = [...groupBy(unsupported, ({ type }) => type)].map(([type, { length }]) => `${type} (${length})`);
  return [
    ...faults.filter(({ scope }) => scope === 'state').map(({ name, message }) => `Not read: ${name}. ${message}`),
    ...(unmanaged.length > 0
      ? [`In no state: ${unmanaged.map(({ name, note }) => (note ? `${name} (not understood)` : name)).join(', ')}`]
      : []),
    ...(types.length > 0 ? [`Types not compared: ${types.join(', ')}`] : []),
    ...(filteredOut.length > 0 ? [`Left out by the filters: ${count(filteredOut.length, 'resource')}`] : []),
  ];
}
