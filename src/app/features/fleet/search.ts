import type { FleetRow } from '../../../api/views.ts';
import { hasWords, wordsOf } from '../../lib/search-words.ts';
import { FACET_NAMES, FACETS, type FacetName, perFacet } from './facets.ts';
import { chosenIn, type Filter } from './filter.ts';

/** A row made ready once for each answer from the server, so that a keystroke only compares. */
interface Entry {
  row: FleetRow;
  text: string;
  values: Record<FacetName, readonly string[]>;
}

export interface Found {
  rows: FleetRow[];
  /** For every value in the fleet, how many of its services the search and the other facets let through. */
  counts: Record<FacetName, Map<string, number>>;
}

export function indexFleet(rows: readonly FleetRow[], cdnLabel: (provider: string) => string): Entry[] {
  return rows.map((row) => {
    const names = [
      [row.name, row.id, row.kind, row.provider, cdnLabel(row.provider), row.connection],
      [row.headline?.text, row.headline?.sentence, row.isStandby ? 'standby' : '', row.heldCount > 0 ? 'held' : ''],
      row.hostnames,
      row.addresses,
      row.stateNames,
      row.labels,
    ];
    return { row, text: names.flat().join('\n').toLowerCase(), values: perFacet((name) => FACETS[name].valuesOf(row)) };
  });
}

export function searchFleet(index: readonly Entry[], filter: Filter): Found {
  const words = wordsOf(filter.q ?? '');
  const chosen = perFacet((name) => new Set(chosenIn(filter, name)));
  const narrowing = FACET_NAMES.filter((name) => chosen[name].size > 0);
  const counts = perFacet(() => new Map<string, number>());
  const rows: FleetRow[] = [];
  for (const { row, text, values } of index) {
    const isFound = hasWords(text, words);
    const unmet = narrowing.filter((name) => !values[name].some((value) => chosen[name].has(value)));
    if (isFound && unmet.length === 0) rows.push(row);
    for (const name of FACET_NAMES) {
      const amount = Number(isFound && unmet.every((other) => other === name));
      for (const value of values[name]) counts[name].set(value, (counts[name].get(value) ?? 0) + amount);
    }
  }
  return { rows, counts };
}
