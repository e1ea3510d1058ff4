import { type Mask, maskLike, maskPaths } from '../secrets/mask.ts';
import { maskGlobs } from '../secrets/masking-rule.ts';
import type { ServedFields } from '../served/served.ts';
import type { FieldTable } from '../value/fields.ts';
import type { Resource } from '../value/resource.ts';
import { type Group, isUnreadable, isWhollySecret, type Path, valueAt } from '../value/value.ts';
import { compare } from './compare.ts';
import { contextOf } from './context.ts';
import { sortByIgnores } from './ignores.ts';
import type { Comparison, ResourceReport } from './report.ts';

export type ResourceComparison = Omit<Comparison, 'livePaths'> &
  Pick<ResourceReport, 'ignored' | 'context'> & { served: ServedFields };

/** Compares a resource with its live side, masked as its state is, and sets apart what something else owns. */
export function compareResource(table: FieldTable, resource: Resource, live: Group, mask: Mask): ResourceComparison {
  const masked = maskLike(maskPaths(live, resource.secretPaths, mask), resource.fields, mask);
  const state = maskLike(resource.fields, masked, mask);
  const { differences, livePaths, ...rest } = compare(table, state, masked);
  const ignores = resource.ignores.map((ignore) => ({ ...ignore, path: maskGlobs(table, ignore.path, mask) }));
  const { drift, ignored } = sortByIgnores(differences, ignores, resource.fields);
  // No diff shows a live value whose counterpart in state is hidden, so nothing else may.
  const isHidden = (path: Path): boolean =>
    isUnreadable(valueAt(state, ...path)) || isWhollySecret(valueAt(state, ...path));
  const withheld = rest.notCompared.map(({ path }) => path).filter(isHidden);
  const served = { table, fields: maskPaths(masked, withheld, mask), livePaths };
  return { ...rest, differences: drift, ignored, context: contextOf(table, state, masked, drift), served };
}
