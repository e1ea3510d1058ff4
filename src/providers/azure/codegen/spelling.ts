import type { Resource } from '../../../core/value/resource.ts';
import { type ArmId, childId } from '../ids.ts';
import { idOf } from '../kinds/declared.ts';

/** An id with each name in the case that a state has for it, since Terraform takes another case for another object. */
export function spelled(id: ArmId, resources: readonly Resource[]): string {
  const known = resources.flatMap((resource) => lineOf(idOf(resource)));
  const respell = (one: ArmId): ArmId =>
    known.find(({ key }) => key === one.key) ?? (one.parent ? childId(respell(one.parent), one.kind, one.name) : one);
  return respell(id).path;
}

function lineOf(id: ArmId | undefined): ArmId[] {
  return id ? [id, ...lineOf(id.parent)] : [];
}
