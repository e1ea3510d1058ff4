import { useMemo } from 'react';
import type { Difference } from '../../../core/difference.ts';
import { type ResourceReport, subjectOf } from '../../../core/report.ts';
import { worstFirst } from '../../../core/severity.ts';
import { isWithin, type Value } from '../../../core/value.ts';
import { type DiffRow, rowOf } from '../../components/diff/rows.ts';
import { useLinkTarget } from './links.tsx';

interface Rows {
  rows: (DiffRow & { difference: Difference })[];
  /** The index of the one that the page's link points at. */
  reveal: number;
}

/** A resource's differences as bare rows, worst first. A tick leaves them as they are, however many they are. */
export function useRows(key: string, differences: readonly Difference[]): Rows {
  const subject = useLinkTarget()?.subject;
  return useMemo(() => {
    const rows = differences.toSorted(worstFirst).map((difference) => ({ ...rowOf(difference), difference }));
    return { rows, reveal: subject ? rows.findIndex((row) => subjectOf(key, row) === subject) : -1 };
  }, [key, differences, subject]);
}

export function contextFor({ context }: ResourceReport, { kind, path }: Difference): Value | undefined {
  if (kind !== 'changed') return undefined;
  return context?.find((element) => element.path.length === path.length - 1 && isWithin(path, element.path))?.fields;
}
