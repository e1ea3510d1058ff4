// Where a snippet goes, and who else would get it.
import type { Snippet } from '../../api/code.ts';
import { siteOf } from '../../core/codegen/address.ts';
import { unique } from '../../core/collections.ts';
import { count, quotedList } from '../../core/text/words.ts';
import type { Resource } from '../../core/value/resource.ts';

const MOST_NAMED = 3;

export function placementOf(resource: Resource, all: readonly Resource[]): Pick<Snippet, 'place' | 'warnings'> {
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
  return { place: place.flatMap((part) => part || []), warnings: warnings.flatMap((warning) => warning || []) };
}
