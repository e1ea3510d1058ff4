import PQueue from 'p-queue';
import { explain } from '../../core/failure.ts';
import { MAX_STATE_BYTES, stateTooLarge } from '../../core/limits.ts';
import type { StateLock } from '../../core/value/resource.ts';
import type { StateHandle } from '../source.ts';
import type { ObjectStore, StoredObject } from './object-store.ts';
import { stackAt, stackHistory, stackLock } from './pulumi-layout.ts';

const LOCKS_AT_ONCE = 8;

/** A backend pointer, and a state that failed to upload. */
const LOOK_ALIKE = /(^|\/)(\.terraform\/terraform|errored)\.tfstate$/;

/** Whether a key that nobody named is a state, going by its name. */
export function looksLikeState(key: string): boolean {
  return stackAt(key) !== undefined || (key.endsWith('.tfstate') && !LOOK_ALIKE.test(key));
}

/** The states in a listing, in order of name, with their locks. No state is downloaded. */
export function discover(
  store: ObjectStore,
  listing: readonly StoredObject[],
  isState: (key: string) => boolean,
): Promise<StateHandle[]> {
  const listed = new Map(listing.map((object) => [object.key, object]));
  const pulumiLocks = new Map<string, Promise<StoredObject[]>>();

  async function lockOf(state: StoredObject): Promise<StateLock> {
    const stack = stackAt(state.key);
    if (!stack) return store.terraformLock(state, listed);
    const locks = pulumiLocks.get(stack.locks) ?? store.list(stack.locks);
    pulumiLocks.set(stack.locks, locks);
    return stackLock(stack, await locks);
  }

  async function handleOf([key, state]: [string, StoredObject]): Promise<StateHandle> {
    const stack = stackAt(key);
    return {
      name: store.nameOf(key),
      version: state.version,
      modifiedAt: state.modifiedAt,
      lock: await lockOf(state).catch((error): StateLock => ({ status: 'unknown', reason: explain(error) })),
      read: () => (state.size > MAX_STATE_BYTES ? Promise.reject(stateTooLarge()) : state.read()),
      history: async (limit) =>
        (await (stack ? stackHistory(store, stack, state) : store.earlier(state))).slice(0, limit),
    };
  }

  const states = currentStates(listing.filter(({ key }) => isState(key)));
  return new PQueue({ concurrency: LOCKS_AT_ONCE }).addAll(states.map((entry) => () => handleOf(entry)));
}

/** Stands for what could not be listed, so that it is reported and the states beside it are still read. */
export function unlisted(name: string, failure: unknown): StateHandle {
  const reason = explain(failure);
  return { name, version: reason, lock: { status: 'unknown', reason }, read: () => Promise.reject(failure) };
}

/** A stack whose compression was changed has several files, of which Pulumi reads the newest. */
function currentStates(states: StoredObject[]): [string, StoredObject][] {
  const oldestFirst = states.toSorted((a, b) => (a.modifiedAt ?? 0) - (b.modifiedAt ?? 0));
  const byKey = new Map(oldestFirst.map((state) => [stackAt(state.key)?.key ?? state.key, state]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1));
}
