import { z } from 'zod';
import type { Difference } from '../diff/difference.ts';
import { Path, Value } from '../value/value.ts';

/** What a repair does to one live value. Read backwards, it is the repair's inverse. */
export const Change = z.object({
  /** The key of the resource that it belongs to. */
  resource: z.string().optional(),
  path: Path,
  from: Value.optional(),
  to: Value.optional(),
  /** Nobody chose it: it comes along, and this says what needs it, such as 'header "cors" uses it'. */
  neededBecause: z.string().optional(),
});
export type Change = z.infer<typeof Change>;

export function inverseOf({ resource, path, from, to }: Change): Change {
  return { resource, path, from: to, to: from };
}

export function takingBack(resource: string, { path, state, live }: Difference): Change {
  return { resource, path, from: live, to: state };
}

/** Its path starts at a resource other than the service itself, which must then be named beside it. */
export function isOfPart({ resource }: Change, service: { id: string }): boolean {
  return resource !== undefined && !resource.endsWith(`:${service.id}`);
}
