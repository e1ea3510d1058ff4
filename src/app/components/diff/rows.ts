import type { ReactNode } from 'react';
import type { Difference } from '../../../core/difference.ts';
import type { Path, Value } from '../../../core/value.ts';

export interface DiffRow {
  path: Path;
  before?: Value;
  after?: Value;
  declared?: Difference['declared'];
  /** Its sides say in words where something is, and are not values. */
  isMove?: boolean;
  /** Shown before the field's name. */
  checkbox?: ReactNode;
  /** Shown under the field's name. */
  details?: ReactNode;
  /** Shown under the whole row. */
  footer?: ReactNode;
}

export function rowOf({ path, kind, state, live, declared }: Difference): DiffRow {
  return { path, before: state, after: live, declared, isMove: kind === 'moved' };
}

/** One element can have both moved and changed. */
export function keyOfRow({ path, isMove }: DiffRow): string {
  return JSON.stringify([path, isMove]);
}

export const VERBS: Record<Difference['kind'], string> = {
  changed: 'Changed',
  added: 'Added',
  removed: 'Removed',
  moved: 'Moved',
};
