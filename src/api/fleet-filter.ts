// The ways to narrow and order the fleet. Each has the same name in the page's URL and in the API.
import { z } from 'zod';
import { unique } from '../core/collections.ts';
import { SEVERITIES } from '../core/diff/severity.ts';
import { HEALTHS } from '../core/diff/verdict.ts';

export const FACET_NAMES = ['health', 'cdn', 'verdict', 'severity', 'state', 'label'] as const;
export type FacetName = (typeof FACET_NAMES)[number];

/** The values of the facet `verdict`, for each answer. */
export const TRAFFIC = { no: 'not-serving', unknown: 'traffic-unknown', yes: 'serving', 'not-applicable': 'shared' };
export const DRIFT = { no: 'differs', unknown: 'drift-unknown', yes: 'matches' };

/** The other facets' values come from the fleet. */
const FIXED_VALUES: Partial<Record<FacetName, readonly string[]>> = {
  health: HEALTHS,
  verdict: [...Object.values(TRAFFIC), ...Object.values(DRIFT)],
  severity: SEVERITIES,
};

export function perFacet<T>(make: (name: FacetName) => T): Record<FacetName, T> {
  return Object.fromEntries(FACET_NAMES.map((name) => [name, make(name)])) as Record<FacetName, T>;
}

export const FleetFilter = z.object({
  q: z.string().optional().describe('Words that must all occur. A URL stands for its hostname.'),
  ...perFacet(() => z.string().optional().describe('Values between commas, of which one must apply.')),
});
export type FleetFilter = z.infer<typeof FleetFilter>;

export const FleetSort = z.enum(['worst', 'recent', 'name', 'match']);
export type FleetSort = z.infer<typeof FleetSort>;

/** Links get mangled, so a value that a facet cannot have is dropped. */
export function chosenIn(filter: FleetFilter, name: FacetName): string[] {
  const values = (filter[name] ?? '').split(',').map((value) => value.replace(/%2C|%25/g, decodeURIComponent));
  return unique(values).filter((value) => value && (FIXED_VALUES[name]?.includes(value) ?? true));
}

/** The change that chooses a value, or lets it go if it is chosen. */
export function toggled(filter: FleetFilter, name: FacetName, value: string): FleetFilter {
  const chosen = chosenIn(filter, name);
  const next = chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
  return { [name]: next.map((one) => one.replace(/[,%]/g, encodeURIComponent)).join(',') || undefined };
}
