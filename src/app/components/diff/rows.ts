import type { HTMLAttributes, ReactNode } from 'react';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { isGroup, isSet, isWithin, type Path, type Value } from '../../../core/value/value.ts';

export interface DiffRow {
  path: Path;
  before?: Value;
  after?: Value;
  declared?: Difference['declared'];
  /** Its sides say in words where something is, and are not values. */
  isMove?: boolean;
  /** The fields beside it that are the same on both sides, shown on request. */
  context?: Value;
  /** A link points at it. */
  isMarked?: boolean;
  /** Shown after the field's name. */
  action?: ReactNode;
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

/** What finding a row looks in. */
export function textOfRow({ path, before, after }: DiffRow): string {
  return [...path, textOfValue(before), textOfValue(after)].join(' ');
}

function textOfValue(value: Value | undefined): string {
  if (isSet(value)) return value.members.join(' ');
  if (isGroup(value))
    return Object.entries(value.entries)
      .map(([key, entry]) => `${key} ${textOfValue(entry)}`)
      .join(' ');
  return typeof value === 'object' ? '' : String(value ?? '');
}

/** Lets the keyboard walk to a row, and a link mark it. */
export function triageProps(
  isMarked: boolean | undefined,
): HTMLAttributes<HTMLElement> & Record<`data-${string}`, unknown> {
  return {
    'data-triage': '',
    'data-marked': isMarked || undefined,
    'aria-current': isMarked || undefined,
    tabIndex: -1,
  };
}

/** The unchanged fields of the element that a difference is in. */
export function contextFor(
  { context }: Pick<ResourceReport, 'context'>,
  { path, kind }: Difference,
): Value | undefined {
  const owner = path.slice(0, -1);
  const found = context?.find((one) => one.path.length === owner.length && isWithin(owner, one.path));
  return kind === 'changed' ? found?.fields : undefined;
}

export const VERBS: Record<Difference['kind'], string> = {
  changed: 'Changed',
  added: 'Added',
  removed: 'Removed',
  moved: 'Moved',
};
