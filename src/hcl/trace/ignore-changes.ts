import { oncePerObject } from '../../core/collections.ts';
import { attributeIn } from '../evaluate/blocks.ts';
import { locationOf } from '../parse/location.ts';
import type { Block, Syntax } from '../parse/syntax.ts';
import type { IgnoredPath } from './code.ts';

/** What a resource's `lifecycle { ignore_changes }` names. */
export const ignoredIn = oncePerObject((resource: Block): readonly IgnoredPath[] => {
  const node = attributeIn(
    resource.body.blocks.find(({ type }) => type === 'lifecycle'),
    'ignore_changes',
  );
  if (node?.kind === 'name' && node.name === 'all') return [{ path: [], location: locationOf(node) }];
  return (node?.kind === 'tuple' ? node.items : []).flatMap((item) => {
    // How `all` was spelt before Terraform 0.12.
    if (item.kind === 'literal' && item.value === '*') return [{ path: [], location: locationOf(item) }];
    const path = pathOf(item);
    return path?.length ? [{ path, location: locationOf(item) }] : [];
  });
});

/** The steps of a reference that is only spelt out, and never evaluated. */
function pathOf(node: Syntax): (string | number)[] | undefined {
  if (node.kind === 'name') return [node.name];
  // Terraform still takes the quoted form of its early versions.
  if (node.kind === 'literal' && typeof node.value === 'string') {
    return Array.from(
      node.value.matchAll(/"([^"]*)"|(\d+)\b|[\w-]+/g),
      ([name, key, index]) => key ?? (index ? Number(index) : name),
    );
  }
  if (node.kind !== 'access' || node.key.kind !== 'literal') return undefined;
  const [before, { value }] = [pathOf(node.of), node.key];
  return before && [...before, typeof value === 'number' ? value : String(value)];
}
