import { z } from 'zod';
import type { Change } from '../../../../core/repair/change.ts';
import { Changes, type Intent } from '../../../../core/repair/step.ts';

/** Something that one API call writes to. */
export const Place = z.object({
  kind: z.enum(['service', 'product', 'dictionary', 'acl', 'snippet', 'store', 'domain']),
  service: z.string(),
  id: z.string(),
  /** In words, such as `dictionary “flags”`. */
  label: z.string(),
});
export type Place = z.infer<typeof Place>;

export interface Edit {
  place: Place;
  changes: Change[];
}

const VersionlessIntent = Place.extend({ op: z.enum(['write-versionless', 'await-versionless']), edit: Changes });
type Op = z.infer<typeof VersionlessIntent>['op'];

export function isVersionlessIntent({ op }: Intent): boolean {
  return VersionlessIntent.shape.op.safeParse(op).success;
}

export function intentFor(op: Op, { place, changes }: Edit): Intent {
  return { op, ...place, edit: { changes } };
}

/** A step's outputs are plain values, so the changes of a batch are named by their places in it. */
export function listOfIndexes(indexes: readonly number[]): string {
  return indexes.join(',');
}

export function indexesIn(list: unknown): Set<number> {
  return new Set(typeof list === 'string' && list !== '' ? list.split(',').map(Number) : []);
}

export function editIn(intent: Intent): Edit {
  const { op: _, edit, ...place } = VersionlessIntent.parse(intent);
  return { place, changes: edit.changes };
}
