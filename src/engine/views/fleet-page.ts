import type { FleetPage, FleetQuery } from '../../api/fleet.ts';
import { chosenIn, DRIFT, FACET_NAMES, type FacetName, perFacet, TRAFFIC } from '../../api/fleet-filter.ts';
import type { FleetRow, FleetView } from '../../api/views.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { namesService } from '../../core/episode/holding.ts';
import { wordsOf } from '../../core/text/search.ts';
import { type CdnLabels, distanceFrom, searchFor } from './fleet-search.ts';

const VALUES: Record<FacetName, (row: FleetRow) => readonly string[]> = {
  health: ({ verdicts }) => [verdicts.health],
  cdn: ({ provider }) => [provider],
  verdict: ({ verdicts }) => [TRAFFIC[verdicts.serving], DRIFT[verdicts.matchesState]],
  severity: ({ severities }) => severities,
  state: ({ stateNames }) => stateNames,
  label: ({ labels = [] }) => labels,
};

const HAS: Record<NonNullable<FleetQuery['has']>, (row: FleetRow) => boolean> = {
  problem: ({ problemCount, heldCount }) => problemCount + heldCount > 0,
  repair: ({ offer }) => offer !== undefined,
  uncompared: ({ notComparedCount }) => notComparedCount > 0,
};

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Searches, filters, sorts and pages the rows that the reader may see. */
export function pageOf(
  { now, services }: Pick<FleetView, 'now' | 'services'>,
  query: FleetQuery,
  cdnLabels: CdnLabels,
): FleetPage {
  const { offset, limit } = query;
  const isFound = searchFor(query, cdnLabels);
  const facets = FACET_NAMES.map((name) => ({ name, chosen: chosenIn(query, name) }));
  const narrowing = facets.filter(({ chosen }) => chosen.length > 0);
  const counts = perFacet(() => new Map<string, number>());
  const rows: FleetRow[] = [];
  for (const row of services.filter((one) => isAskedFor(one, query))) {
    const matches = isFound(row);
    const unmet = narrowing.filter(({ name, chosen }) => !VALUES[name](row).some((value) => chosen.includes(value)));
    if (matches && unmet.length === 0) rows.push(row);
    for (const name of FACET_NAMES) {
      const amount = Number(matches && unmet.every((other) => other.name === name));
      for (const value of VALUES[name](row)) counts[name].set(value, (counts[name].get(value) ?? 0) + amount);
    }
  }
  return {
    now,
    services: sorted(rows, query).slice(offset, offset + limit),
    found: rows.length,
    foundShared: rows.filter(({ isShownElsewhere }) => isShownElsewhere).length,
    counts: perFacet((name) => [...counts[name]].map(([value, count]) => ({ value, count }))),
  };
}

function isAskedFor(row: FleetRow, { key, named, has, q = '' }: FleetQuery): boolean {
  const isSearch = q.trim() !== '' || (key ?? named ?? has) !== undefined;
  return (
    (isSearch || !row.isShownElsewhere) &&
    (key === undefined || serviceKey(row) === key) &&
    (named === undefined || namesService({ service: named, path: [] }, row)) &&
    (has === undefined || HAS[has](row))
  );
}

function changedAt({ change }: FleetRow): number {
  return change?.cause?.at ?? change?.firstSeenAt ?? 0;
}

/** The rows come worst first, and those that tie stay so. */
function sorted(rows: FleetRow[], { sort, q = '' }: FleetQuery): FleetRow[] {
  switch (sort) {
    case 'worst':
      return rows;
    case 'name':
      return rows.sort((a, b) => byName(a.name, b.name));
    case 'recent':
      return rows.sort((a, b) => changedAt(b) - changedAt(a));
    case 'match': {
      const distanceOf = distanceFrom(wordsOf(q));
      // A hostname means its service before it means its certificate.
      const measured = rows.map((row) => ({ row, distance: distanceOf(row) + (row.isShownElsewhere ? 0.5 : 0) }));
      return measured.sort((a, b) => a.distance - b.distance).map(({ row }) => row);
    }
  }
}
