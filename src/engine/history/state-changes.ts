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
const hashes = new WeakMap<Group, string>();

export function hashOf(resources: readonly Recorded[]): string {
  const deps = resources.map(({ key, fields }) => {
    const hash = hashes.get(fields) ?? contentHash(fields);
    hashes.set(fields, hash);
    return `${key} ${hash}`;
  });
  return contentHash(deps.sort());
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
  return [
    ...after.map((resource) => ({
      resource: resource.key,
      address: resource.address,
      differences: differencesIn(resource),
    })),
    ...before
      .filter(({ key }) => !kept.has(key))
      .map(({ key, address }) => ({ resource: key, address, differences: [REMOVED] })),
  ].filter(({ differences }) => differences.length > 0);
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

export function isAboutState({ kind }: ServiceEvent): boolean {
  return kind === 'apply' || kind === 'refresh';
}
