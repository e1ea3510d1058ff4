// What the text and Markdown reports say. They differ only in how they set it.

import {
  namesOfServices,
  needsAttention,
  type SharedStatus,
  titleOfShared,
  withShared,
} from '../../core/belonging/status.ts';
import { bylineOf } from '../../core/change/byline.ts';
import { changesAmong } from '../../core/change/open-changes.ts';
import { openProblemsOf } from '../../core/change/problems.ts';
import type { CodeLocation } from '../../core/code/code.ts';
import { groupBy } from '../../core/collections.ts';
import { coverageInWords, OTHER_TYPES, type TypeCount } from '../../core/coverage.ts';
import {
  checksNotMade,
  type Difference,
  describeDifference,
  formatPath,
  skippedFields,
} from '../../core/diff/difference.ts';
import type { Finding } from '../../core/diff/finding.ts';
import { describeShortfall, shortfallOf } from '../../core/diff/hostnames.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../core/diff/report.ts';
import { driftTest } from '../../core/diff/unapplied.ts';
import { HEALTHS, type Health, verdictsOf } from '../../core/diff/verdict.ts';
import type { DatedReport } from '../../core/reported/report.ts';
import { lineDiff } from '../../core/text/line-diff.ts';
import { TERMS, termInSentence } from '../../core/text/terms.ts';
import { count, quoted, utcMinute } from '../../core/text/words.ts';
import { isSameValue, isWhollySecret, toPlain } from '../../core/value/value.ts';
import type { Locations } from '../../engine/code/meaning/locations.ts';
import type { CheckResult } from '../../engine/scan/check.ts';
import { sharedBy } from './shared.ts';

export interface Line {
  /** A severity, or a word such as "unknown". */
  tag: string;
  text: string;
  /** Of a long text. */
  diff?: string[];
  location?: CodeLocation;
}

/** One change, or with no heading what else there is to say of the resources. */
interface Section {
  heading?: string;
  byline?: string;
  resources: { address: string; lines: Line[] }[];
}

interface ServiceOutline {
  health: Health;
  name: string;
  status: string;
  /** Of a service, what belongs to it and needs attention. Of a shared resource, its services. */
  ties: string[];
  /** Left out where its one change says the same. */
  summary?: string;
  sections: Section[];
  notes: string[];
}

interface Outline {
  services: ServiceOutline[];
  coverage: string[];
  summary: string;
}

const LONGEST_ASKED = 60;

const MATCHES = { yes: 'matches state', no: 'differs from state', unknown: 'unknown whether it matches state' };
const SERVING = { yes: 'serving', no: 'not serving', unknown: 'unknown whether it serves', 'not-applicable': '' };

export function outlineOf(result: CheckResult): Outline {
  const { belonging } = result;
  const checked = new Set(result.services);
  const outlined = result.services
    .map((service) => ({
      ...serviceOutline(
        service,
        result,
        sharedBy(service, belonging).filter(needsAttention),
        belonging.affectedBy(service),
      ),
      hasRow: !belonging.isShownElsewhere(service, (one) => checked.has(one)),
    }))
    .sort((a, b) => HEALTHS.indexOf(a.health) - HEALTHS.indexOf(b.health) || Number(b.hasRow) - Number(a.hasRow));
  // As on the fleet, a shared resource is counted in the health of its services.
  const counted = outlined.filter(({ hasRow }) => hasRow);
  const tally = [...groupBy(counted, ({ health }) => health)].map(
    ([health, { length }]) => `${length} ${inWords(health)}`,
  );
  const unreadable = result.faults.filter(({ scope }) => scope === 'state').length;
  const summary = [...tally, ...(unreadable > 0 ? [`${count(unreadable, 'state')} not read`] : [])].join(', ');
  const plans = result.reported.map((plan) => planOutline(plan, result));
  const troubled = plans.filter(({ health }) => health !== 'in-sync' && health !== 'unknown').length;
  const beside = troubled > 0 ? `; ${count(troubled, 'plan')} with differences in other types` : '';
  return {
    services: [...outlined, ...plans],
    coverage: coverageOf(result),
    summary: (summary || 'Nothing was compared') + beside,
  };
}

/** One reason that holds for thousands of resources is said once. */
function planOutline({ report, at }: DatedReport, located: Locations): ServiceOutline {
  const outline = serviceOutline({ ...report, resources: report.resources.filter(({ reason }) => !reason) }, located);
  const reasons = groupBy(
    report.resources.flatMap(({ reason }) => reason ?? []),
    (reason) => reason,
  );
  const { health, matchesState } = verdictsOf(report);
  return {
    ...outline,
    health,
    status: `${MATCHES[matchesState]}. ${report.kind} at ${utcMinute(at)}`,
    notes: [...reasons].map(([reason, { length }]) => `${count(length, 'resource')} unknown: ${reason}`),
  };
}

function inWords(health: string): string {
  return health === 'flagged' ? termInSentence('flagged') : health.replace('-', ' ');
}

function serviceOutline(
  service: ServiceReport,
  located: Locations,
  shared: SharedStatus[] = [],
  affected: ServiceReport[] = [],
): ServiceOutline {
  const { name, versions, authorsNote, resources } = service;
  const { health, matchesState, serving } = withShared(
    verdictsOf(service),
    shared.map(({ verdicts }) => verdicts),
  );
  const ties = [
    ...shared.map((one) => `${titleOfShared(one)}: ${one.summary ?? inWords(one.verdicts.health)}`),
    ...(affected.length > 0 ? [`${service.kind} of ${namesOfServices(affected)}`] : []),
    ...(service.isShared && affected.length === 0 ? [`${service.kind} of no known service`] : []),
  ];
  const shortfall = shortfallOf(service);
  const served = [SERVING[serving], versions.served, shortfall && `on ${describeShortfall(shortfall)}`];
  const status = [served.filter(Boolean).join(' '), MATCHES[matchesState]].filter(Boolean).join(', ');

  const problems = openProblemsOf(service);
  const { changes, summary } = changesAmong(problems);
  const bySubject = new Map(problems.map((one) => [one.subject, one]));
  const addresses = new Map(resources.map((one) => [one.key, addressOf(one)]));
  const sections = changes.map(({ summary, cause, subjects }): Section => {
    const members = groupBy(
      subjects.flatMap((subject) => bySubject.get(subject) ?? []),
      ({ resource }) => resource,
    );
    return {
      heading: summary,
      byline: cause && bylineOf(cause),
      resources: [...members].map(([key, own]) => ({
        address: addresses.get(key) ?? key,
        lines: own.map(({ problem, subject }) => ({
          ...(problem.type === 'finding' ? findingLine(problem) : differenceLine(problem)),
          location: located.locations?.[subject],
        })),
      })),
    };
  });
  const rest = resources
    .map((one) => ({ address: addressOf(one), lines: otherLines(one, located) }))
    .filter(({ lines }) => lines.length > 0);
  // Only history could tell whether the served version made a change or inherited it.
  const reason =
    authorsNote &&
    changes.length > 0 &&
    `${authorsNote.by ?? 'Its author'} wrote on ${versions.served}: ${quoted(authorsNote.note)}`;
  return {
    ...{ health, name, status, ties },
    summary: changes.length > 1 ? summary : undefined,
    sections:
      rest.length > 0 ? [...sections, { heading: changes.length > 0 ? 'Also' : undefined, resources: rest }] : sections,
    notes: [...(reason ? [reason] : []), ...service.notes],
  };
}

function addressOf({ address, sourcePosition }: ResourceReport): string {
  return sourcePosition ? `${address} (${sourcePosition})` : address;
}

function findingLine({ severity, message, rule }: Finding): Line {
  return { tag: severity, text: `${message} (${rule})` };
}

function differenceLine(difference: Difference): Line {
  const { severity, state, live } = difference;
  return {
    tag: severity,
    text: describeDifference(difference) + askedInWords(difference),
    diff: lineDiff(state, live),
  };
}

/** Code that asks for what state has goes without saying. */
function askedInWords({ declared, state, live }: Difference): string {
  if (
    !declared ||
    (typeof declared.value === 'object' && !isWhollySecret(declared.value)) ||
    isSameValue(declared.value, state)
  )
    return '';
  if (isSameValue(declared.value, live)) return ' (the code has the live value)';
  if (declared.value === undefined) return ' (the code leaves it out)';
  const written = JSON.stringify(toPlain(declared.value));
  return ` (the code has ${written.length > LONGEST_ASKED || isWhollySecret(declared.value) ? 'another value' : written})`;
}

/** All that is no problem. */
function otherLines(resource: ResourceReport, { ignoreLocations }: Locations): Line[] {
  const { status, reason, findings, differences, ignored } = resource;
  const isDrift = driftTest(resource);
  return [
    ...findings.filter(({ severity }) => severity === 'info').map(findingLine),
    ...(reason ? [{ tag: status.replace('-', ' '), text: reason }] : []),
    ...differences.filter((one) => !isDrift(one)).map((one) => ({ ...differenceLine(one), tag: 'not applied' })),
    ...ignored.map(({ path, reason, differences, isFromCode }) => ({
      tag: 'ignored',
      location: isFromCode ? ignoreLocations?.[subjectOf(resource.key, { path })] : undefined,
      text: `${formatPath(path)} (${count(differences.length, 'difference')}): ${reason}`,
    })),
    ...checksNotMade(resource).map(({ reason }) => ({ tag: 'not compared', text: reason })),
    ...[...groupBy(skippedFields(resource), ({ reason }) => reason)].map(([reason, fields]) => ({
      tag: 'not compared',
      text: `${fields.map(({ path }) => formatPath(path)).join(', ')}: ${reason}`,
    })),
  ];
}

function coverageOf({ faults, unmanaged, coverage }: CheckResult): string[] {
  const { total, groups, otherTypes } = coverage;
  const named = unmanaged.filter(({ id }) => id).map(({ name, note }) => (note ? `${name} (not understood)` : name));
  return [
    ...faults.filter(({ scope }) => scope === 'state').map(({ name, message }) => `Not read: ${name}. ${message}`),
    ...(named.length > 0 ? [`${TERMS.unmanaged.label}: ${named.join(', ')}`] : []),
    ...unmanaged.filter(({ id }) => !id).map(({ name, note }) => `Could not be listed: ${name}. ${note}`),
    ...(total > 0 ? [`Coverage: ${coverageInWords(coverage)}`] : []),
    ...groups
      .filter(({ standing }) => standing !== 'direct')
      .map(({ label, types, advice }) => typesLine(label, types, advice)),
    ...(otherTypes.length > 0 ? [typesLine(OTHER_TYPES.label, otherTypes, OTHER_TYPES.advice)] : []),
  ];
}

function typesLine(label: string, types: readonly TypeCount[], advice = ''): string {
  return `${label}: ${types.map(({ type, count }) => `${type} (${count})`).join(', ')}. ${advice}`.trimEnd();
}
