import { useNavigate, useSearch } from '@tanstack/react-router';
import { ComparisonQuery } from '../../../../api/history.ts';
import { unique } from '../../../../core/collections.ts';
import type { PastSearch } from '../../../lib/time-search.ts';

export const PRESENT: PastSearch = { at: undefined, before: undefined, after: undefined };

interface Past {
  at?: number;
  sides?: ComparisonQuery;
  /** The instants among them. */
  pins: number[];
  show(past: PastSearch): void;
  open(at: number): void;
  /** Puts the earlier one first. */
  compare(one: number, other: number): void;
}

/** The moment or the comparison that is open. It lives in the URL. */
export function usePast(): Past {
  const { at, before, after } = useSearch({ from: '/services/$provider/$id' });
  const navigate = useNavigate();
  const show = (past: PastSearch): void =>
    void navigate({
      to: '.',
      search: (search) => ({ ...search, view: 'timeline', ...PRESENT, ...past }),
      resetScroll: false,
    });
  const sides = ComparisonQuery.safeParse({ before, after }).data;
  return {
    at,
    sides,
    pins: unique(sides ? [before, after] : [at]).filter((side) => typeof side === 'number'),
    show,
    open: (instant) => show({ at: instant }),
    compare: (one, other) => show({ before: Math.min(one, other), after: Math.max(one, other) }),
  };
}
