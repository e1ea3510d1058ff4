import { expect, test, vi } from 'vitest';
import { StateReader } from './state-reader.ts';

function readerOf(...names: string[]) {
  const sources = names.map((name) => ({
    name,
    list: vi.fn(async () => [{ name, version: '1', read: async () => new Uint8Array() }]),
  }));
  const parse = async ({ stateName }) => ({ resources: [], ciphertexts: [], revealed: [[stateName, 'secret']] });
  const clock = { now: () => 0, sleep: async () => {} };
  return { sources, reader: new StateReader({ sources, parse, providers: [], digestKey: new Uint8Array(32) }, clock) };
}

test('a repair reads its secrets without waiting for a backend that holds none of its states', async () => {
  const { sources, reader } = readerOf('slow', 'prod');
  await reader.load();
  sources[0].list.mockClear();
  expect(await reader.reveal(['prod', 'pushed'], ['prod'])).toEqual(new Map([['prod', 'secret']]));
  expect(sources[0].list).not.toHaveBeenCalled();
});

test('finds a secret before the states have been read once, as after a restart', async () => {
  const { reader } = readerOf('other', 'prod');
  expect(await reader.reveal(['prod'], ['prod'])).toEqual(new Map([['prod', 'secret']]));
});
