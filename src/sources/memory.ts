import { contentHash } from '../core/value/json.ts';
import type { StateLock } from '../core/value/resource.ts';
import type { Source } from './source.ts';

export interface MemoryState {
  name: string;
  text: string;
  /** Spares hashing the text for every listing. */
  version?: string;
  lock?: StateLock;
  modifiedAt?: number;
  /** What it held before, newest first. */
  earlier?: readonly { text: string; at: number }[];
}

/** States that the program itself holds, as the demo does. */
export function memorySource(name: string, states: () => MemoryState[]): Source {
  return {
    name,
    list: async () =>
      states().map(({ name, text, version, lock, modifiedAt, earlier }) => ({
        name,
        version: version ?? contentHash(text),
        lock: lock ?? { status: 'free' },
        read: async () => new TextEncoder().encode(text),
        modifiedAt,
        history:
          earlier &&
          (async (limit) =>
            earlier.slice(0, limit).map((state, index) => ({
              id: String(earlier.length - index),
              at: state.at,
              read: async () => new TextEncoder().encode(state.text),
            }))),
      })),
  };
}
