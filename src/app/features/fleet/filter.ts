import type { FleetRow } from '../../../api/views.ts';
import type { Health } from '../../../core/verdict.ts';

export interface Filter {
  health?: Health;
  /** Words that must all occur somewhere in a service's names or its headline. */
  q?: string;
}

export interface FilterProps {
  filter: Filter;
  /** Changes only the parts that are given. */
  onFilter(change: Filter): void;
}

export function applyFilter(
  rows: readonly FleetRow[],
  { health, q = '' }: Filter,
  cdnLabel: (provider: string) => string,
): FleetRow[] {
  const words = q.toLowerCase().split(/\s+/);
  return rows.filter((row) => {
    if (health && row.verdicts.health !== health) return false;
    const names = [
      row.name,
      row.id,
      row.kind,
      row.provider,
      cdnLabel(row.provider),
      row.headline?.text,
      row.hostnames,
      row.addresses,
      row.stateNames,
      row.labels,
      row.connection,
      row.isStandby ? 'standby' : '',
      row.heldCount > 0 ? 'held' : '',
    ];
    const text = names.flat().join('\n').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
