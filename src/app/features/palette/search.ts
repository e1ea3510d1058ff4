import type { FleetRow } from '../../../api/views.ts';
import { hasWords } from '../../lib/search-words.ts';

export interface Indexed {
  row: FleetRow;
  name: string;
  /** Everything that it can be found by, in lower case. */
  text: string;
}

export function indexServices(rows: readonly FleetRow[]): Indexed[] {
  return rows.map((row) => ({
    row,
    name: row.name.toLowerCase(),
    text: [row.name, row.id, ...row.hostnames, ...row.addresses].join('\n').toLowerCase(),
  }));
}

/** The closest names first, and otherwise in the fleet's order, which is worst first. */
export function findServices(index: readonly Indexed[], words: readonly string[]): FleetRow[] {
  const phrase = words.join(' ');
  const distanceOf = ({ name, row }: Indexed): number => {
    if (name === phrase || row.hostnames.includes(phrase)) return 0;
    if (name.startsWith(phrase)) return 1;
    return hasWords(name, words) ? 2 : 3;
  };
  return index
    .filter(({ text }) => hasWords(text, words))
    .map((entry) => ({ row: entry.row, distance: distanceOf(entry) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ row }) => row);
}

/** Services that offer a repair, found also by "repair" and by the words of its button. */
export function findRepairs(index: readonly Indexed[], words: readonly string[]): FleetRow[] {
  return index
    .filter(({ row: { offer }, text }) => offer && hasWords(`repair ${offer.label.toLowerCase()}\n${text}`, words))
    .map(({ row }) => row);
}
