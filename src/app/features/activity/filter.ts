import type { AuditFilter } from '../../../api/audit.ts';
import { HOUR } from '../../../core/time/clock.ts';
import { serverNow } from '../../lib/server-clock.ts';

/** As the URL holds it. Unless `from` or `to` is given, it covers the last `hours`, or all time. */
export interface Filter extends Omit<AuditFilter, 'repair'> {
  hours?: number;
}

export interface FilterProps {
  filter: Filter;
  /** Changes only the parts that are given. */
  onFilter(change: Filter): void;
}

export const ANY_TIME: Filter = { hours: undefined, from: undefined, to: undefined };
export const NO_FILTER: Filter = { ...ANY_TIME, kind: undefined, service: undefined, actor: undefined, q: undefined };

export function isNarrowed(filter: Filter): boolean {
  return Object.values(filter).some((value) => value !== undefined);
}

export function hasDates({ from, to }: Filter): boolean {
  return from !== undefined || to !== undefined;
}

/** What to ask the server for at this moment. */
export function auditFilterOf({ hours, ...filter }: Filter): AuditFilter {
  if (hours === undefined || hasDates(filter)) return filter;
  return { ...filter, from: Math.round(serverNow() - hours * HOUR) };
}
