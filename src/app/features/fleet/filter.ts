import type { FleetQuery } from '../../../api/fleet.ts';
import { chosenIn, FACET_NAMES, type FleetFilter, type FleetSort, perFacet } from '../../../api/fleet-filter.ts';

/** As in the URL. Pages count from 1. */
export type Filter = FleetFilter & { sort?: FleetSort; page?: number };

export interface FilterProps {
  filter: Filter;
  /** Changes only the parts that are given, and goes back to the first page unless one is. */
  onFilter(change: Filter): void;
}

export const ROWS_PER_PAGE = 50;

export const NO_FILTER: Filter = { q: undefined, ...perFacet(() => undefined) };

export function isFiltering(filter: Filter): boolean {
  return Boolean(filter.q) || FACET_NAMES.some((name) => chosenIn(filter, name).length > 0);
}

export function queryFor(filter: Filter): Partial<FleetQuery> {
  const { q, sort, page = 1 } = filter;
  return { q, ...perFacet((name) => filter[name]), sort, offset: (page - 1) * ROWS_PER_PAGE, limit: ROWS_PER_PAGE };
}
