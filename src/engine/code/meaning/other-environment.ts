import type { Resource } from '../../../core/value/resource.ts';
import { textAt } from '../../../core/value/value.ts';
import type { Code } from '../../../hcl/trace/code.ts';

/** Code that is read with another environment's variables gives the resource another name. */
export function isOfAnother(code: Code, { address, fields, id }: Resource): boolean {
  const asked = code.valueAt(address, ['name']);
  // An id that is a path, as Azure's are, ends in the name.
  const held = textAt(fields, 'name') ?? (id.startsWith('/') ? id.slice(id.lastIndexOf('/') + 1) : undefined);
  return asked.status === 'known' && held !== undefined && folded(String(asked.value)) !== folded(held);
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}
