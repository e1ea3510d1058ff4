// What is to be kept of one service, from its last report and the states as they were last read.
import { type Keeping, keepingOf } from '../../core/codegen/keeping.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { ignoreFromCode, sortByIgnores } from '../../core/diff/ignores.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../../core/diff/report.ts';
import { count } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Path } from '../../core/value/value.ts';
import type { Provider } from '../../providers/provider.ts';

export interface KeepChoice {
  /** Every difference when absent. */
  subjects?: readonly string[];
  /** For someone who may not see every service: the lines around a change may be another's. */
  hidesContext?: boolean;
}

export interface ServiceCode extends KeepChoice {
  report: ServiceReport;
  provider: Provider;
  /** Of every state, masked as a scan masks them. */
  resources: readonly Resource[];
}

export interface Chosen {
  resource: Resource;
  subjects: string[];
  differences: readonly Difference[];
  /** For any of its differences. Absent when the whole resource is to go. */
  keepingOf?(differences: readonly Difference[]): Keeping;
}

/** `ignoredInCode` gives the fields of a resource's `ignore_changes`. */
export function chosenIn(
  { report, provider, resources, subjects }: ServiceCode,
  ignoredInCode: (resource: Resource) => Path[],
): {
  chosen: Chosen[];
  notes: string[];
} {
  const wanted = subjects && new Set(subjects);
  const keys = new Set(report.resources.map(({ key }) => key));
  const neighbours = resources.filter(({ key }) => keys.has(key));
  const notes: string[] = [];
  const found = new Set<string>();
  let ignored = 0;

  const chosen = report.resources.flatMap((reported): Chosen[] => {
    const isChosen = (problem: { rule?: string; path: string[] }): boolean => {
      const subject = subjectOf(reported.key, problem);
      found.add(subject);
      return wanted?.has(subject) ?? true;
    };
    const resource = neighbours.find(({ key, address }) => key === reported.key && address === reported.address);
    const asked = [...reported.differences, ...reported.absorbed, ...reported.aheadOfState].filter(isChosen);
    const differences = resource ? unignored(asked, reported, resource, ignoredInCode(resource)) : asked;
    ignored += asked.length - differences.length;
    const isMissing = reported.status === 'missing';
    const findings = isMissing ? reported.findings.filter(isChosen) : [];
    const isGone = isMissing ? findings.length > 0 || !wanted : differences.some(({ path }) => path.length === 0);
    if (reported.status === 'unknown' && !wanted)
      notes.push(`${reported.address} could not be read, so it is left out.`);
    if (differences.length === 0 && !isGone) return [];
    if (!resource || resource.fault) {
      notes.push(`The state of ${reported.address} cannot be read at the moment, so it is left out.`);
      return [];
    }
    const own = {
      resource,
      differences,
      subjects: [...findings, ...differences].map((one) => subjectOf(reported.key, one)),
    };
    if (isGone) return [own];
    const table = provider.tableOf(resource) ?? {};
    return [{ ...own, keepingOf: (some) => keepingOf({ resource, table, neighbours }, reported, some) }];
  });

  const ended = [...(wanted ?? [])].filter((subject) => !found.has(subject)).length;
  if (ended > 0) notes.push(`The last scan no longer shows ${count(ended, 'chosen difference')}.`);
  if (ignored > 0)
    notes.push(`The code's ignore_changes covers ${count(ignored, 'difference')}, so no apply undoes that.`);
  return { chosen, notes };
}

/** The scan may have had other code, or none, as when a working copy is patched. */
function unignored(
  differences: Difference[],
  reported: ResourceReport,
  { fields }: Resource,
  paths: Path[],
): Difference[] {
  const weighed = new Set(reported.ignored.map(({ path }) => JSON.stringify(path)));
  const unweighed = paths.filter((path) => !weighed.has(JSON.stringify(path)));
  return sortByIgnores(differences, unweighed.map(ignoreFromCode), fields).drift;
}
