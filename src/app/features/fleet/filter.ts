import { unique } from '../../../core/collections.ts';
import { FACET_NAMES, FACETS, type FacetName, perFacet } from './facets.ts';

/** As in the URL. `q` is words that must all occur, and a facet is values between commas, of which one must apply. */
export type Filter = Partial<Record<FacetName | 'q', string>>;

export interface FilterProps {
  filter: Filter;
  /** Changes only the parts that are given. */
  onFilter(change: Filter): void;
}

export const NO_FILTER: Filter = { q: undefined, ...perFacet(() => undefined) };

/** Links get mangled, so a value that a facet cannot have is dropped. */
export function chosenIn(filter: Filter, name: FacetName): string[] {
  const { choices } = FACETS[name];
  const values = (filter[name] ?? '').split(',').map((value) => value.replace(/%2C|%25/g, decodeURIComponent));
  return unique(values).filter((value) => value && (!choices || choices.some((choice) => choice.value === value)));
}

/** The change that chooses a value, or lets it go if it is chosen. */
export function toggled(filter: Filter, name: FacetName, value: string): Filter {
  const chosen = chosenIn(filter, name);
  const next = chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
  return { [name]: next.map((one) => one.replace(/[,%]/g, encodeURIComponent)).join(',') || undefined };
}

export function isFiltering(filter: Filter): boolean {
  return Boolean(filter.q) || FACET_NAMES.some((name) => chosenIn(filter, name).length > 0);
}
