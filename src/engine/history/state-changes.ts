import { oncePerObject } from '../../core/collections.ts';
import { compare } from '../../core/diff/compare.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { narrowed } from '../../core/episode/changes.ts';
import type { ResourceChange, ServiceEvent } from '../../core/episode/event.ts';
import { type Mask, maskLike, maskPaths } from '../../core/secrets/mask.ts';
import { contentHash } from '../../core/value/json.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Group } from '../../core/value/value.ts';
import type { Provider } from '../../providers/provider.ts';

type Recorded = Pick<Resource, 'key' | 'address' | 'fields'>;

const ADDED: Difference = { path: [], kind: 'added', live: 'exists', severity: 'medium' };
const REMOVED: Difference = { path: [], kind: 'removed', state: 'exists', severity: 'medium' };

/** A state that has not changed keeps its objects, so a quiet scan hashes nothing twice. */
const hashOfFields = oncePerObject((fields: Group) => contentHash(fields));

export function hashOf(resources: readonly Recorded[]): string {
  return contentHash(resources.map(({ key, fields }) => `${key} ${hashOfFields(fields)}`).sort());
}

export function stateChanges(
  before: readonly Recorded[],
  after: readonly Resource[],
  provider: Provider,
  mask: Mask,
): ResourceChange[] {
  const earlier = new Map(before.map(({ key, fields }) => [key, fields]));
  const kept = new Set(after.map(({ key }) => key));
  const differencesIn = (resource: Resource): Difference[] => {
    const fields = earlier.get(resource.key);
    if (!fields) return [ADDED];
    const state = maskPaths(fields, resource.secretPaths, mask);
    const table = provider.tableOf?.(resource);
    if (!table) return narrowed({ path: [], kind: 'changed', state, live: resource.fields, severity: 'medium' });
    const { differences, cosmetic } = compare(
      table,
      maskLike(state, resource.fields, mask),
      maskLike(resource.fields, state, mask),
    );
    return [...differences, ...cosmetic];
  };
  const changeTo = ({ key, address }: Recorded, differences: Difference[]): ResourceChange[] =>
    differences.length > 0 ? [{ resource: key, address, differences }] : [];
  return [
    ...after.flatMap((resource) => changeTo(resource, differencesIn(resource))),
    ...before.flatMap((resource) => changeTo(resource, kept.has(resource.key) ? [] : [REMOVED])),
  ];
}

export function stateEvent(
  kind: 'apply' | 'refresh',
  at: number,
  hash: string,
  changes: ResourceChange[],
): ServiceEvent {
  const summary = kind === 'apply' ? 'State was updated' : 'State was refreshed to match live';
  return { id: `state ${at} ${hash}`, at, kind, summary, changes };
}
