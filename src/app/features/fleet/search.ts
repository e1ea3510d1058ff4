import type { FleetRow } from '../../../api/views.ts';
import { once } from '../../../core/collections.ts';
import { hasWords, wordsOf } from '../../lib/search-words.ts';
import { FACET_NAMES, FACETS, type FacetName, perFacet } from './facets.ts';
import { chosenIn, type Filter } from './filter.ts';

/** A row's value for each facet. A large fleet has few different ones, so they are filtered and counted in its place. */
type Profile = Record<FacetName, readonly string[]>;

/** A row made ready, so that a keystroke only compares. */
interface Entry {
  text(): string;
  profile: Profile;
}

type Index = readonly (readonly [FleetRow, Entry])[];

export interface Found {
  rows: FleetRow[];
  /** For every value in the fleet, how many of its services the search and the other facets let through. */
  counts: Record<FacetName, Map<string, number>>;
}

/** What it answers with remembers each row, for as long as the server only dates that row anew. */
export function createIndexer(cdnLabel: (provider: string) => string): (rows: readonly FleetRow[]) => Index {
  const known = new WeakMap<FleetRow['verdicts'], Entry>();
  const profiles = new Map<string, Profile>();
  const entryOf = (row: FleetRow): Entry => {
    const key = JSON.stringify(FACET_NAMES.map((name) => FACETS[name].valuesOf(row)));
    const profile = profiles.get(key) ?? perFacet((name) => FACETS[name].valuesOf(row));
    const entry = { text: once(() => textOf(row, cdnLabel(row.provider))), profile };
    profiles.set(key, profile);
    known.set(row.verdicts, entry);
    return entry;
  };
  return (rows) => rows.map((row) => [row, known.get(row.verdicts) ?? entryOf(row)]);
}

function textOf(row: FleetRow, cdn: string): string {
  const { name, id, kind, provider, connection, headline, hostnames, addresses, stateNames, labels = [] } = row;
  const marks = [headline?.text, headline?.sentence, row.isStandby ? 'standby' : '', row.heldCount > 0 ? 'held' : ''];
  return [name, id, kind, provider, cdn, connection, ...marks, ...hostnames, ...addresses, ...stateNames, ...labels]
    .join('\n')
    .toLowerCase();
}

export function searchFleet(index: Index, filter: Filter): Found {
  const words = wordsOf(filter.q ?? '');
  const chosen = perFacet((name) => new Set(chosenIn(filter, name)));
  const unmetBy = (profile: Profile): FacetName[] =>
    FACET_NAMES.filter((name) => chosen[name].size > 0 && !profile[name].some((value) => chosen[name].has(value)));

  const tallies = new Map<Profile, { found: number; unmet: FacetName[] }>();
  const rows: FleetRow[] = [];
  for (const [row, { text, profile }] of index) {
    const tally = tallies.get(profile) ?? { found: 0, unmet: unmetBy(profile) };
    tallies.set(profile, tally);
    if (words.length > 0 && !hasWords(text(), words)) continue;
    tally.found++;
    if (tally.unmet.length === 0) rows.push(row);
  }

  const counts = perFacet(() => new Map<string, number>());
  for (const [profile, { found, unmet }] of tallies) {
    for (const name of FACET_NAMES) {
      const amount = unmet.every((other) => other === name) ? found : 0;
      for (const value of profile[name]) counts[name].set(value, (counts[name].get(value) ?? 0) + amount);
    }
  }
  return { rows, counts };
}
