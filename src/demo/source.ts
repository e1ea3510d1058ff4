import type { DemoWorld } from '../../mocks/demo/world.ts';
import { memorySource } from '../sources/memory.ts';
import type { Source } from '../sources/source.ts';

/** The demo's states, as a backend with versioning and locks lists them. */
export function demoSource(world: DemoWorld): Source {
  return memorySource('demo', () =>
    world.states().map(({ lockedBy, ...state }) => ({
      ...state,
      version: String(state.earlier.length + 1),
      lock: lockedBy ? { status: 'held', description: `${lockedBy} holds the lock` } : undefined,
    })),
  );
}
