import { expect, it } from 'vitest';
import { createGitlab } from '../../../mocks/backends/gitlab.ts';
import { failureOf, namesIn, onlyState, testContext, textOf } from '../hosted/testing.ts';
import { gitlabSource } from './gitlab-source.ts';
import type { GitlabSettings } from './settings.ts';

function setUp(settings: Partial<GitlabSettings> = {}, token = 'glpat') {
  const gitlab = createGitlab('glpat');
  const context = testContext(gitlab.server.fetch, { GITLAB_TOKEN: token });
  const source = gitlabSource({ type: 'gitlab', url: gitlab.url, project: 'platform/edge', ...settings }, context);
  const save = (name: string, serial: number) =>
    gitlab.state(name).versions.push({ serial, text: `${name} ${serial}` });
  return { ...gitlab, source, save };
}

it('lists every page without downloading, and leaves out states never written', async () => {
  const { source, server, save, state } = setUp();
  state('unwritten');
  for (let i = 0; i < 150; i++) save(`s${i}`, 1);
  const names = await namesIn(source);
  expect([names.length, names[0]]).toEqual([150, 'gitlab://127.0.0.1:7102/platform/edge/s0']);
  expect(server.requests).toHaveLength(2);
});

it.each(['platform/edge', 42])('reads the chosen states of project %s', async (project) => {
  const { source, save } = setUp({ project, states: ['prod*'] });
  save('prod.eu', 3);
  save('test', 1);
  expect(await textOf(await onlyState(source))).toBe('prod.eu 3');
});

it('changes version on a save or a new state of the same serial, but not on a lock', async () => {
  const { source, save, state, states } = setUp();
  save('prod', 1);
  const first = await onlyState(source);
  state('prod').lock = { username: 'dana', at: '2026-03-02T08:55:00Z' };
  expect(first.lock).toEqual({ status: 'free' });
  expect(await onlyState(source)).toMatchObject({
    version: first.version,
    lock: { status: 'held', description: 'an operation by dana, since 2026-03-02T08:55:00.000Z' },
  });
  save('prod', 2);
  expect((await onlyState(source)).version).not.toBe(first.version);
  states.clear();
  save('prod', 1);
  expect((await onlyState(source)).version).not.toBe(first.version);
});

it('finds earlier states across gaps, and gives up on a long one', async () => {
  const { source, save } = setUp();
  for (const serial of [1, 90, 95, 99, 100]) save('prod', serial);
  const { history } = await onlyState(source);
  expect(await Promise.all(((await history?.(2)) ?? []).map(textOf))).toEqual(['prod 99', 'prod 95']);
  expect((await history?.(10))?.map(({ id }) => id)).toEqual(['99', '95', '90']);
});

it('fails on a partial answer', async () => {
  const { source, server } = setUp();
  const terraformStates = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
  server.fault = () => Response.json({ errors: [{ message: 'timeout' }], data: { project: { terraformStates } } });
  expect(await failureOf(source.list())).toContain('could not list');
});

it.each([
  [{ project: 'platform/other' }, 'glpat', 'no such project'],
  [{}, 'glpat', 'No state that the token can see'],
  [{}, 'expired', 'has not expired'],
  [{}, '', 'Set GITLAB_TOKEN'],
  [{}, 'gl\npat', 'line break'],
])('explains %j with token %j', async (settings, token, message) => {
  expect(await failureOf(setUp(settings, token).source.list())).toContain(message);
});
