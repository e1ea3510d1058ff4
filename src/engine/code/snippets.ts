// One service's differences as code, from its last report and the states as they were last read.
import type { CodeView, Snippet } from '../../api/code.ts';
import { siteOf } from '../../core/codegen/address.ts';
import { type Edit, keepingOf } from '../../core/codegen/keeping.ts';
import { printEdit } from '../../core/codegen/languages.ts';
import { Names } from '../../core/codegen/text.ts';
import { unique } from '../../core/collections.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { count, quotedList } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';

const MOST_NAMED = 3;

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

/** With where it goes, and who else would get it. */
function snippetOf(edit: Edit, all: readonly Resource[], names: Names): Snippet {
  const { resource } = edit;
  const { tool, module, key, declaration } = siteOf(resource);
  const place = [
    `State ${resource.stateName}`,
    tool === 'terraform' && (module ? `In the source of ${module}` : 'In the root module'),
    key && (key.startsWith('"') ? `for_each key ${key}` : `count index ${key}`),
    resource.sourcePosition,
  ];

  const twins = all.filter(
    (other) => other.key !== resource.key && other.type === resource.type && siteOf(other).declaration === declaration,
  );
  const here = twins.filter(({ stateName }) => stateName === resource.stateName);
  const elsewhere = unique(twins.map(({ stateName }) => stateName)).filter((name) => name !== resource.stateName);
  const warnings = [
    here.length > 0 &&
      `The same code declares ${count(here.length, 'other instance')}, and a value written there changes them all. Put it in this instance's input instead.`,
    elsewhere.length > 0 &&
      `A resource at the same place is in ${quotedList(elsewhere.slice(0, MOST_NAMED))}${elsewhere.length > MOST_NAMED ? ', among others' : ''}. If the code is shared, it changes too.`,
    module && here.length === 0 && 'Any other caller of this module gets the change too.',
  ];
  return {
    address: resource.address,
    place: place.flatMap((part) => part || []),
    warnings: [...warnings.flatMap((warning) => warning || []), ...(edit.warnings ?? [])],
    ...printEdit(edit, names),
  };
}
