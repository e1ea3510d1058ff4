import { contentHash } from '../core/json.ts';
import type { StateLock } from '../core/resource.ts';
import type { Source } from './source.ts';

export interface MemoryState {
  name: string;
  text: string;
  lock?: StateLock;
}

/** States that the program itself holds, as the demo does. */
export function memorySource(name: string, states: () => MemoryState[]): Source {
  return {
    name,
    list: async () =>
      states().map(({ name, text, lock }) => ({
        name,
        version: contentHash(text),
        lock: lock ?? { status: 'free' },
        read: async () => new TextEncoder().encode(text),
      })),
  };
}
