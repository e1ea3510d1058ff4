import type { FleetQuery } from '../../api/fleet.ts';
import type { FleetRow } from '../../api/views.ts';
import { oncePerObject, unique } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { distanceOf, hostnameIn, includesHostname, wordsOf } from '../../core/text/search.ts';

/** Each CDN's name as people write it, by provider. */
export type CdnLabels = ReadonlyMap<string, string>;

/** A word is found as it was typed, or by the hostname in it. */
export function searchFor({ q = '', has }: FleetQuery, cdnLabels: CdnLabels): (row: FleetRow) => boolean {
  const words = unique(wordsOf(q)).map((word) => ({ word, hostname: hostnameIn(word) }));
  if (words.length === 0) return () => true;
  return (row) => {
    const repair = has === 'repair' ? `repair ${row.offer?.label}` : '';
    const [text, extra] = [textOf(row), `${cdnLabels.get(row.provider) ?? ''}\n${repair}`.toLowerCase()];
    return words.every(
      ({ word, hostname }) =>
        text.includes(word) ||
        extra.includes(word) ||
        (hostname !== undefined && (text.includes(hostname) || includesHostname(row.hostnames, hostname))),
    );
  };
}

/** An exact hostname is as near as an exact name. */
export function distanceFrom(words: readonly string[]): (row: FleetRow) => number {
  if (words.length === 0) return () => 0;
  const hostname = hostnameIn(words.join(' '));
  return ({ name, liveName = name, hostnames }) =>
    hostname && hostnames.includes(hostname) ? 0 : Math.min(distanceOf(name, words), distanceOf(liveName, words));
}

/** A row stays the same object from one keystroke to the next. */
const textOf = oncePerObject((row: FleetRow): string => {
  const { name, liveName, kind, connection, headline, hostnames, addresses, stateNames, labels = [] } = row;
  return [
    ...[name, liveName, serviceKey(row), kind, connection],
    ...[row.summary, headline?.text, row.change?.cause?.by, row.change?.cause?.note],
    ...(row.shared ? [row.shared.worst.kind, row.shared.worst.name, row.shared.worst.summary] : []),
    ...[row.isStandby ? 'standby' : '', row.heldCount > 0 ? 'held' : ''],
    ...[...hostnames, ...addresses, ...stateNames, ...labels],
  ]
    .join('\n')
    .toLowerCase();
});
