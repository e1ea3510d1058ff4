// Tells a path at which nothing differs from one that was mistyped.

import { type ServiceRef, serviceKey } from '../../core/diff/report.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { Field, FieldTable } from '../../core/value/fields.ts';
import { matchesGlob } from '../../core/value/glob.ts';
import { keysAt, type Path, type Value, valueAt } from '../../core/value/value.ts';
import { withSecretPaths } from '../access/policy.ts';
import { Refusal } from '../refusal.ts';
import { connectionOf } from '../scan/connections.ts';
import { resourcesIn } from '../states/resources.ts';
import type { ViewContext } from '../views/view-context.ts';

/** The patterns that match no field of the service's resources in state. */
export async function unmatchedPaths(
  ref: ServiceRef,
  patterns: readonly Path[],
  { store, connections, stateSet }: ViewContext,
  mask: Mask,
): Promise<Path[]> {
  const service = await store.services.get(serviceKey(ref));
  const provider = service && connectionOf(connections, service.report)?.provider;
  if (!provider || !stateSet)
    throw new Refusal('not-found', 'Driftline watches no such service. It may have left its state.');
  const keys = new Set(service.report.resources.map(({ key }) => key));
  // Masked as in a scan, so that the answer confirms no guess at a secret.
  const resources = resourcesIn(stateSet, mask)
    .filter(({ key }) => keys.has(key))
    .map((resource) => withSecretPaths(resource, service.secretPaths.get(resource.key) ?? [], mask));
  return patterns.filter(
    (pattern) => !resources.some((one) => isInTable(pattern, provider.tableOf?.(one) ?? {}, one.fields)),
  );
}

/** A field counts although state leaves it out, but an element's name must be one that state has. */
function isInTable([glob, ...rest]: Path, table: FieldTable, value: Value | undefined): boolean {
  if (glob === undefined) return true;
  return Object.entries(table).some(
    ([name, field]) => matchesGlob(glob, name) && isInField(rest, field, valueAt(value, name)),
  );
}

function isInField(pattern: Path, field: Field, value: Value | undefined): boolean {
  const [glob, ...rest] = pattern;
  if (glob === undefined) return true;
  if (field.type === 'block') return isInTable(pattern, field.fields, value);
  if (field.type !== 'collection') {
    const isAnyKey = (field.type === 'map' || field.type === 'set') && glob === '*' && rest.length === 0;
    return isAnyKey || isInValue(pattern, value);
  }
  if (glob === '*' && isInTable(rest, field.fields, undefined)) return true;
  return keysAt(value).some((key) => matchesGlob(glob, key) && isInTable(rest, field.fields, valueAt(value, key)));
}

function isInValue([glob, ...rest]: Path, value: Value | undefined): boolean {
  return (
    glob === undefined || keysAt(value).some((key) => matchesGlob(glob, key) && isInValue(rest, valueAt(value, key)))
  );
}
