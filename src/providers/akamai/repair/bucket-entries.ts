// A bucket's entry is sent whole, so a field that was not chosen goes along with its live value.

import { groupBy } from '../../../core/collections.ts';
import type { NotCompared } from '../../../core/diff/difference.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Path, textAt, type Value } from '../../../core/value/value.ts';
import { UNKNOWN_SETTING } from '../read/bucket-reader.ts';

export type Lookup = (path: Path) => Value | undefined;

interface Entry {
  name: string;
  edgeHostname?: string;
  certificate?: string;
}

/** The entries that these changes send. */
export function entriesFor(changes: readonly Change[], live: Lookup): Entry[] {
  const kept = changes.filter(({ to }) => to !== undefined);
  return [...groupBy(kept, ({ path }) => path[1] ?? '')].map(([name, own]) => {
    const fieldOf = (field: string): string | undefined => {
      const change = own.find(({ path }) => (path[2] ?? field) === field);
      return change ? textAt(change.to, ...(change.path[2] ? [] : [field])) : textAt(live(['hostnames', name, field]));
    };
    return { name, edgeHostname: fieldOf('edge_hostname_id'), certificate: fieldOf('cert_provisioning_type') };
  });
}

/** Why one of those entries would be incomplete. */
export function whyUnsendable(changes: readonly Change[], live: Lookup): string | undefined {
  const reasons = entriesFor(changes, live).map(({ name, edgeHostname, certificate }) => {
    if (certificate === 'CCM')
      return `${name} would be sent with CCM, and Driftline lacks the ids of its certificates.`;
    return edgeHostname === '' || certificate === ''
      ? `Driftline does not have the edge hostname or the kind of certificates for ${name}.`
      : undefined;
  });
  return reasons.find(Boolean);
}

/** Why changing an entry at one of these paths would erase a setting that Driftline could not put back. */
export function whyErasing(
  changes: readonly { path: Path }[],
  notCompared: readonly NotCompared[],
): string | undefined {
  const names = new Set(changes.map(({ path }) => path[1]));
  const [, name, key] =
    notCompared.find(({ path, reason }) => reason === UNKNOWN_SETTING && names.has(path[1]))?.path ?? [];
  return name && `${name} has a setting that Driftline does not know (${key}), and this change would erase it.`;
}
