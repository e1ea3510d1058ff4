import type { DemoWorld } from '../../mocks/demo/world.ts';
import type { Source } from '../sources/source.ts';

const bytesOf = (revision: { text: string }) => async (): Promise<Uint8Array> =>
  new TextEncoder().encode(revision.text);

/** The demo's states, as a backend with versioning and locks lists them. */
export function demoSource(world: DemoWorld): Source {
  return {
    name: 'demo',
    list: async () =>
      world.states().map((state) => {
        const { name, modifiedAt, earlier, lockedBy } = state;
        return {
          name,
          modifiedAt,
          version: String(earlier.length + 1),
          lock: lockedBy ? { status: 'held', description: `${lockedBy} holds the lock` } : { status: 'free' },
          read: bytesOf(state),
          history: async (limit) =>
            earlier.slice(0, limit).map((revision, index) => ({
              id: String(earlier.length - index),
              at: revision.at,
              read: bytesOf(revision),
            })),
        };
      }),
  };
}
