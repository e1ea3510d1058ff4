import { describe, expect, it } from 'vitest';
import { createHcp } from '../../../mocks/backends/hcp.ts';
import { status } from '../../../mocks/backends/http-server.ts';
import { failureOf, homeWith, namesIn, onlyState, testContext, textOf } from '../hosted/testing.ts';
import { hcpSource } from './hcp-source.ts';
import type { HcpSettings } from './settings.ts';

/** The host is never contacted: the simulator answers in-process. */
const URL = 'https://tfe.my-corp.test';

function setUp(settings: Partial<HcpSettings> = {}, environment: Record<string, string> = { TFE_TOKEN: 'good' }) {
  const hcp = createHcp('good', URL, 'https://archivist.test');
  const context = testContext(hcp.server.fetch, environment);
  hcp.save('prod', 'prod 1');
  return { ...hcp, source: hcpSource({ type: 'hcp', url: URL, organization: 'acme', ...settings }, context) };
}

describe('listing', () => {
  it('costs a request per hundred workspaces, and leaves out those without a state', async () => {
    const { source, server, save, workspace } = setUp();
    workspace('new');
    for (let i = 0; i < 230; i++) save(`w${i}`, '');
    const names = await namesIn(source);
    expect([names.length, names[0]]).toEqual([231, 'hcp://tfe.my-corp.test/acme/prod']);
    expect(server.requests).toHaveLength(3);
  });

  it('leaves the public host out of names', () => {
    expect(setUp({ url: undefined }).source.name).toBe('hcp://acme');
  });

  it('starts again when a deletion shifts the pages', async () => {
    const { source, server, save, workspaces } = setUp();
    for (let i = 0; i < 120; i++) save(`w${i}`, '');
    server.fault = () => void (server.requests.length === 2 && workspaces.delete('w0'));
    expect(await namesIn(source)).toContain(`${source.name}/w99`);
  });

  it('needs a glob and every tag to match', async () => {
    const { source, save, workspace } = setUp({ workspaces: ['*cdn-*'], tags: ['edge', 'env=prod'] });
    const tagged = {
      'cdn-a': ['edge', 'env=prod'],
      'cdn-b': ['edge'],
      'cdn-c': ['env=prod'],
      db: ['edge', 'env=prod'],
    };
    for (const [name, tags] of Object.entries(tagged)) {
      save(name, name);
      workspace(name).tags = tags;
    }
    expect(await textOf(await onlyState(source))).toBe('cdn-a');
  });

  it('reports forbidden, pending and misspelled workspaces beside the readable one', async () => {
    const { source, save, workspace } = setUp({ workspaces: ['prod', 'hidden', 'busy', 'prdo'] });
    workspace('hidden').isForbidden = true;
    save('busy', '').status = 'pending';
    expect(await Promise.all((await source.list()).map(textOf))).toEqual([
      'prod 1',
      expect.stringContaining('may not read this state'),
      expect.stringContaining('still being uploaded'),
      expect.stringContaining('no workspace of this name'),
    ]);
  });

  it('asks the workspace when the listing does not name its state version', async () => {
    const { source, server } = setUp();
    const data = ['prod', 'new'].map((name) => ({
      id: `ws-${name}`,
      attributes: { name, locked: false },
      relationships: {},
    }));
    const listing = { data, meta: { pagination: { 'next-page': null } } };
    server.fault = ({ url }) => (url.includes('/organizations/') ? Response.json(listing) : undefined);
    expect(await textOf(await onlyState(source))).toBe('prod 1');
  });

  it('says that 404 is missing or forbidden', async () => {
    expect(await failureOf(setUp({ organization: 'other' }).source.list())).toMatch(/does not have it, or hides it/);
  });
});

describe('a state', () => {
  it('changes version on a save, and reads what was listed', async () => {
    const { source, save } = setUp();
    const first = await onlyState(source);
    expect((await onlyState(source)).version).toBe(first.version);
    save('prod', 'prod 2');
    expect((await onlyState(source)).version).not.toBe(first.version);
    expect(await textOf(first)).toBe('prod 1');
  });

  it('comes from storage without the token, and its URL is never shown', async () => {
    const { source, server, storageUrl } = setUp();
    const state = await onlyState(source);
    await state.read();
    const last = server.requests.at(-1);
    expect([last?.url, last?.headers.has('authorization')]).toEqual([`${storageUrl}/v1/object/signed/sv-1`, false]);
    server.fault = ({ url }) => (url.startsWith(storageUrl) ? Promise.reject(new Error(url)) : undefined);
    const message = await failureOf(state.read());
    expect(message).toContain('storage could not be reached');
    expect(message).not.toMatch(/signed|archivist/);
  });

  it('names who holds its lock, as far as the server tells', async () => {
    const { source, server, workspace } = setUp();
    const lock = async () => (await onlyState(source)).lock;
    expect(await lock()).toEqual({ status: 'free' });
    workspace('prod').lockedBy = { id: 'user-1', type: 'users', attributes: { username: 'dana' } };
    expect(await lock()).toEqual({ status: 'held', description: 'a lock by dana' });
    workspace('prod').lockedBy = {
      id: 'run-7',
      type: 'runs',
      attributes: { status: 'applying', 'created-at': '2026-03-02T08:55:00Z' },
    };
    expect(await lock()).toEqual({ status: 'held', description: 'run-7 (applying), since 2026-03-02T08:55:00.000Z' });
    server.fault = ({ url }) => (url.includes('include=') ? status(400) : undefined);
    expect(await lock()).toEqual({ status: 'held', description: 'run-7' });
  });

  it('says when it was written, if asked', async () => {
    const { askModifiedAt } = await onlyState(setUp().source);
    expect(await askModifiedAt?.()).toBe(Date.parse('2026-03-01T08:00:00.000Z'));
  });

  it('has a history of finished versions before it', async () => {
    const { source, save } = setUp();
    for (let i = 2; i <= 130; i++) save('prod', `prod ${i}`).status = i === 129 ? 'discarded' : 'finalized';
    const { history } = await onlyState(source);
    save('prod', 'later');
    expect(await Promise.all(((await history?.(2)) ?? []).map(textOf))).toEqual(['prod 128', 'prod 127']);
    expect(await history?.(500)).toHaveLength(128);
  });
});

describe('the token', () => {
  const saved = (text: string) => ({ HOME: homeWith('.terraform.d/credentials.tfrc.json', text) });
  const login = (host: string, token: string) => saved(JSON.stringify({ credentials: { [host]: { token } } }));

  it.each<[string, () => Record<string, string>, Partial<HcpSettings>?]>([
    ['the settings', () => ({ MINE: 'good\n', TF_TOKEN_tfe_my__corp_test: 'bad' }), { token: { env: 'MINE' } }],
    ['TF_TOKEN_<host>', () => ({ TF_TOKEN_other_test: 'bad', TF_TOKEN_tfe_my__corp_test: 'good', TFE_TOKEN: 'bad' })],
    ['TFE_TOKEN', () => ({ TFE_TOKEN: 'good', ...login('tfe.my-corp.test', 'bad') })],
    ['terraform login', () => login('tfe.my-corp.test', 'good')],
  ])('comes from %s before anything after it', async (_, environment, settings) => {
    expect(await setUp(settings, environment()).source.list()).toHaveLength(1);
  });

  it('is never one saved for another host', async () => {
    const { source, server } = setUp({}, { TF_TOKEN_other_test: 'good', ...login('other.test', 'good') });
    expect(await failureOf(source.list())).toContain('terraform login tfe.my-corp.test');
    expect(server.requests).toEqual([]);
  });

  it('names a damaged file', async () => {
    expect(await failureOf(setUp({}, saved('{"credentials')).source.list())).toContain('tfrc.json is damaged');
  });
});
