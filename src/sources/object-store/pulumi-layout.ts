import type { StateLock } from '../../core/value/resource.ts';
import type { EarlierState } from '../source.ts';
import { lockHeldBy, type ObjectStore, type StoredObject } from './object-store.ts';

const STACK = /^((?:.*\/)?\.pulumi\/)stacks\/((?:[^/]+\/)?[^/]+)\.json(?:\.gz|\.zst)?$/;
const CHECKPOINT = /^[^/]+-(\d+)\.checkpoint\.json(?:\.gz|\.zst)?$/;

export interface Stack {
  /** The same however the state is compressed. */
  key: string;
  locks: string;
  ownLocks: string;
  history: string;
}

/** Where a self-managed Pulumi backend keeps the rest of the stack whose state is at `key`. */
export function stackAt(key: string): Stack | undefined {
  const [, root, path] = STACK.exec(key) ?? [];
  if (root === undefined || path === undefined) return undefined;
  const hasProject = path.includes('/');
  return {
    key: `${root}stacks/${path}.json`,
    locks: `${root}locks/`,
    ownLocks: `${root}locks/${hasProject ? 'organization/' : ''}${path}/`,
    history: `${root}history/${path}/`,
  };
}

export async function stackLock({ ownLocks }: Stack, locks: StoredObject[]): Promise<StateLock> {
  const record = locks.find(({ key }) => key.startsWith(ownLocks) && /^[^/]+$/.test(key.slice(ownLocks.length)));
  return record ? lockHeldBy(record) : { status: 'free' };
}

export async function stackHistory(store: ObjectStore, stack: Stack, state: StoredObject): Promise<EarlierState[]> {
  const checkpoints = (await store.list(stack.history))
    .flatMap((object) => {
      const nanoseconds = CHECKPOINT.exec(object.key.slice(stack.history.length))?.[1];
      return nanoseconds ? [{ ...object, id: nanoseconds, at: Number(BigInt(nanoseconds) / 1_000_000n) }] : [];
    })
    .sort((a, b) => b.at - a.at);
  // An update ends by copying the state into the history, so the newest entry is usually the current state.
  const [newest] = checkpoints;
  const isCurrent = newest?.size === state.size && (newest.modifiedAt ?? 0) >= (state.modifiedAt ?? 0);
  return checkpoints.slice(isCurrent ? 1 : 0).map(({ id, at, read }) => ({ id, at, read }));
}
