import { expect, it } from 'vitest';
import { createHttpBackend } from '../../../mocks/backends/http.ts';
import { status } from '../../../mocks/backends/http-server.ts';
import { failureOf, onlyState, testContext, textOf } from '../hosted/testing.ts';
import { httpSource } from './http-source.ts';
import type { HttpSettings } from './settings.ts';

const LOGIN = { TF_HTTP_USERNAME: 'ci', TF_HTTP_PASSWORD: 'hunter2' };

function setUp(settings: Partial<HttpSettings> = {}, environment: Record<string, string> = LOGIN) {
  const backend = createHttpBackend('ci:hunter2');
  backend.states.set('/prod/', 'one');
  const context = testContext(backend.server.fetch, environment);
  return { ...backend, source: httpSource({ type: 'http', address: `${backend.url}/prod/`, ...settings }, context) };
}

it('downloads once, and changes version only with the body', async () => {
  const { source, server, states } = setUp();
  const first = await onlyState(source);
  expect(await textOf(first)).toBe('one');
  expect(server.requests).toHaveLength(1);
  expect(first.lock).toEqual({ status: 'unknown', reason: expect.stringContaining('without taking it') });
  expect((await onlyState(source)).version).toBe(first.version);
  states.set('/prod/', 'two');
  expect((await onlyState(source)).version).not.toBe(first.version);
});

it('lists nothing for 204, and takes 404 for a wrong address', async () => {
  const { source, states } = setUp();
  states.set('/prod/', null);
  expect(await source.list()).toEqual([]);
  states.clear();
  expect(await failureOf(source.list())).toContain('no state at this address');
});

it('does not take a 404 from storage for "no state"', async () => {
  const { source, server, url } = setUp();
  server.fault = (request) =>
    request.url.startsWith(url) ? status(307, { location: 'http://127.0.0.1:7199' }) : status(404);
  expect(await failureOf(source.list())).toContain('storage refused');
});

it('prefers its settings to the environment', async () => {
  const environment = { TF_HTTP_USERNAME: 'other', TF_HTTP_PASSWORD: 'other', MINE: 'hunter2' };
  expect(await setUp({ username: 'ci', password: { env: 'MINE' } }, environment).source.list()).toHaveLength(1);
  expect(await failureOf(setUp({}, environment).source.list())).toContain('TF_HTTP_PASSWORD');
});

it('is named by what a query chooses, not by its credentials', () => {
  const nameFor = (query: string) => setUp({ address: `https://state.test/s?${query}` }).source.name;
  expect(nameFor('token=a')).toBe('https://state.test/s');
  expect(nameFor('env=prod&token=a')).toBe(nameFor('env=prod&token=b'));
  expect(nameFor('env=prod')).not.toBe(nameFor('env=test'));
});

it.each(['https://ci:hunter2@state.test/s', 'http://state.test/s', 'ci:hunter2@state.test', 'hunter2'])(
  'refuses the address %s when listing, and does not show it',
  async (address) => {
    const { source, server } = setUp({ address });
    const message = await failureOf(source.list());
    expect(message).toMatch(/^address must/);
    expect(source.name + message).not.toContain('hunter2');
    expect(server.requests).toEqual([]);
  },
);
