// One service's differences as code, from its last report and the states as they were last read.
import type { CodeView, Snippet } from '../../api/code.ts';
import { type Edit, keepingOf } from '../../core/codegen/keeping.ts';
import { printEdit } from '../../core/codegen/languages.ts';
import { Names } from '../../core/codegen/text.ts';
import { type ServiceReport, subjectOf } from '../../core/diff/report.ts';
import { count } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import { placementOf } from './placement.ts';

interface ServiceCode {
  report: ServiceReport;
  provider: Provider;
  /** Of every state, masked as a scan masks them. */
  resources: readonly Resource[];
  subjects?: readonly string[];
}

export function codeFor({ report, provider, resources, subjects }: ServiceCode): CodeView {
  const wanted = subjects && new Set(subjects);
  const keys = new Set(report.resources.map(({ key }) => key));
  const neighbours = resources.filter(({ key }) => keys.has(key));
  const notes: string[] = [];
  const found = new Set<string>();

  const edits = report.resources.flatMap((reported): Edit[] => {
    const isChosen = (problem: { rule?: string; path: string[] }): boolean => {
      const subject = subjectOf(reported.key, problem);
      found.add(subject);
      return wanted?.has(subject) ?? true;
    };
    const differences = [...reported.differences, ...reported.absorbed, ...reported.aheadOfState].filter(isChosen);
    const isGone =
      reported.status === 'missing'
        ? reported.findings.filter(isChosen).length > 0 || !wanted
        : differences.some(({ path }) => path.length === 0);
    if (reported.status === 'unknown' && !wanted)
      notes.push(`${reported.address} could not be read, so it is left out.`);
    if (differences.length === 0 && !isGone) return [];
    const resource = neighbours.find(({ key, address }) => key === reported.key && address === reported.address);
    if (!resource || resource.fault) {
      notes.push(`The state of ${reported.address} cannot be read at the moment, so it is left out.`);
      return [];
    }
    if (isGone) return [{ resource }];
    const table = provider.tableOf?.(resource) ?? {};
    return provider.keepLive(keepingOf({ resource, table, neighbours }, reported, differences));
  });

  const ended = [...(wanted ?? [])].filter((subject) => !found.has(subject)).length;
  if (ended > 0) notes.push(`The last scan no longer shows ${count(ended, 'chosen difference')}.`);
  const names = new Names();
  return { snippets: edits.map((edit) => snippetOf(edit, resources, names)), notes };
}

function snippetOf(edit: Edit, all: readonly Resource[], names: Names): Snippet {
  const { resource, warnings = [] } = edit;
  const { place, warnings: shared } = placementOf(resource, all);
  return { address: resource.address, place, warnings: [...shared, ...warnings], ...printEdit(edit, names) };
}
