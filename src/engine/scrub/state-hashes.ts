import type { Episode } from '../../core/episode/episode.ts';
import type { FieldTable } from '../../core/value/fields.ts';
import { contentHash, own } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import { type Group, group, isBlank, isGroup, type Value, valueAt } from '../../core/value/value.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Store } from '../../store/store.ts';

/** An open episode tells by a hash whether its state has moved, and masking a state is no move. */
export async function keepingStateHashes<T>(store: Store, service: string, masking: () => Promise<T>): Promise<T> {
  const before = await hashesByResource(store, service);
  const result = await masking();
  const after = await hashesByResource(store, service);
  const rehashed = (await store.episodes.open(service))
    .filter(({ resource, stateHash }) => stateHash === before.get(resource) && stateHash !== after.get(resource))
    .map((episode) => ({ ...episode, stateHash: after.get(episode.resource) }));
  await store.episodes.save(service, rehashed);
  return result;
}

/** Nor has a state moved when a newer Driftline reads more of its fields. */
export async function withPresentStateHashes(
  store: Store,
  service: string,
  open: readonly Episode[],
  { resources, provider }: { resources: readonly Resource[]; provider?: Provider },
): Promise<Episode[]> {
  const noted = open.length > 0 ? await store.cursors.state(service) : undefined;
  const earlier = new Map(noted?.resources.map(({ key, fields }) => [key, fields]));
  const affected = new Set(open.map(({ resource }) => resource));
  const hashes = new Map(
    resources.flatMap((resource) => {
      const [before, table] = [earlier.get(resource.key), provider?.tableOf?.(resource)];
      if (!affected.has(resource.key) || !before || !table) return [];
      const asBefore = contentHash(withoutNewFields(table, resource.fields, before));
      return [[`${resource.key} ${asBefore}`, contentHash(resource.fields)] as const];
    }),
  );
  return open.map((one) => ({ ...one, stateHash: hashes.get(`${one.resource} ${one.stateHash}`) ?? one.stateHash }));
}

function withoutNewFields(table: FieldTable, fields: Group, before: Group): Group {
  const inner = (of: FieldTable, [key, value]: [string, Value], owner: Value | undefined): [string, Value] => {
    const earlier = valueAt(owner, key);
    return [
      key,
      isGroup(value) && isGroup(earlier) && !isBlank(earlier) ? withoutNewFields(of, value, earlier) : value,
    ];
  };
  const known = Object.entries(fields.entries).filter(([name]) => valueAt(before, name) !== undefined);
  return group(
    known.map(([name, value]) => {
      const field = own(table, name);
      if (field?.type === 'block') return inner(field.fields, [name, value], before);
      if (field?.type !== 'collection' || !isGroup(value)) return [name, value];
      return [name, group(Object.entries(value.entries).map((one) => inner(field.fields, one, valueAt(before, name))))];
    }),
  );
}

async function hashesByResource(store: Store, service: string): Promise<Map<string, string>> {
  const { resources = [] } = (await store.cursors.state(service)) ?? {};
  return new Map(resources.map(({ key, fields }) => [key, contentHash(fields)]));
}
