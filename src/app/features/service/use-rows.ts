import { useMemo } from 'react';
import type { Difference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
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
