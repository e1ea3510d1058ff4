// Differences as code to merge by hand.
import type { Fallback, Snippet } from '../../api/code.ts';
import { siteOf } from '../../core/codegen/address.ts';
import type { Edit } from '../../core/codegen/keeping.ts';
import { printEdit } from '../../core/codegen/languages.ts';
import { Names } from '../../core/codegen/text.ts';
import { unique } from '../../core/collections.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import { count, quotedList } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Chosen, ServiceCode } from './chosen.ts';

const MOST_NAMED = 3;

/** What became of one resource's differences. */
export interface Outcome {
  /** The subjects that need no snippet. */
  done: ReadonlySet<string>;
  reasons: readonly Fallback[];
}

export function snippetsFor(
  { provider, resources }: ServiceCode,
  chosen: readonly Chosen[],
  outcomes: ReadonlyMap<Chosen, Outcome>,
): Snippet[] {
  const names = new Names();
  return chosen.flatMap((one) => {
    const { resource, keepingOf } = one;
    const { done = new Set(), reasons = [] } = outcomes.get(one) ?? {};
    if (outcomes.has(one) && reasons.length === 0) return [];
    const left = one.differences.filter((difference) => !done.has(subjectOf(resource.key, difference)));
    const edits = keepingOf ? provider.keepLive(keepingOf(left)) : [{ resource }];
    return edits.map((edit, index) => ({
      ...snippetOf(edit, resources, names),
      reasons: index === 0 ? [...reasons] : [],
    }));
  });
}

/** With where it goes, and who else would get it. */
function snippetOf(edit: Edit, all: readonly Resource[], names: Names): Omit<Snippet, 'reasons'> {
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
