import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { status } from '../../../mocks/backends/http-server.ts';
import { createPulumiCloud } from '../../../mocks/backends/pulumi-cloud.ts';
import { failureOf, homeWith, namesIn, onlyState, testContext, textOf } from '../hosted/testing.ts';
import { pulumiCloudSource } from './pulumi-cloud-source.ts';
import type { PulumiCloudSettings } from './settings.ts';

const UPDATE = { kind: 'update', author: 'dana', started: Date.parse('2026-03-02T08:55:00Z') / 1000 };

function setUp(
  settings: Partial<PulumiCloudSettings> = {},
  environment: Record<string, string> = { PULUMI_ACCESS_TOKEN: 'good' },
) {
  const cloud = createPulumiCloud('good');
  const context = testContext(cloud.server.fetch, environment);
  const prod = cloud.stack('edge/prod');
  prod.exports.push('prod 1');
  const source = pulumiCloudSource(
    { type: 'pulumi-cloud', url: cloud.url, organization: 'acme', ...settings },
    context,
  );
  return { ...cloud, prod, source };
}

describe('listing', () => {
  it.each([
    [{}, ['edge/prod', 'edge/test', 'shop/prod']],
    [{ project: 'edge' }, ['edge/prod', 'edge/test']],
    [{ stacks: ['prod'] }, ['edge/prod', 'shop/prod']],
    [{ stacks: ['shop/*'] }, ['shop/prod']],
  ])('with %j finds the stacks that have a state', async (settings, names) => {
    const { source, stack } = setUp(settings);
    for (const name of ['edge/test', 'shop/prod']) stack(name).exports.push('');
    stack('edge/new');
    expect(await namesIn(source)).toEqual(names.map((name) => `pulumi://127.0.0.1:7105/acme/${name}`));
  });

  it('checks twenty quiet stacks in turn, and a changed one at once', async () => {
    const { source, server, stack } = setUp();
    for (let i = 1; i < 60; i++) stack(`edge/s${i}`).exports.push('');
    const first = await source.list();
    server.requests.length = 0;
    stack('edge/s58').exports.push('');
    stack('edge/s59').operation = UPDATE;
    const changed = (await source.list()).filter(({ version }, index) => version !== first[index]?.version);
    expect(changed.map(({ name }) => name)).toEqual([`${source.name}/edge/s58`]);
    expect(server.requests).toHaveLength(3 + 20 + 1);
    await source.list();
    expect((await source.list()).at(-1)?.lock.status).toBe('held');
  });

  it('reports one failing stack beside the others', async () => {
    const { source, server, stack } = setUp();
    stack('edge/hidden').exports.push('');
    server.fault = ({ url }) => (url.endsWith('/hidden') ? status(403) : undefined);
    const states = await source.list();
    expect(await Promise.all(states.map(textOf))).toEqual(['prod 1', expect.stringContaining('read permission')]);
    expect(states[1]?.lock.status).toBe('unknown');
  });

  it('uses the saved login for its own URL only', async () => {
    const login = (url: string) => ({
      HOME: homeWith('.pulumi/credentials.json', JSON.stringify({ current: url, accessTokens: { [url]: 'good' } })),
    });
    expect(await setUp({}, login('http://127.0.0.1:7105')).source.list()).toHaveLength(1);
    expect(await failureOf(setUp({}, login('https://other.test')).source.list())).toContain('pulumi login');
  });
});

describe('a stack', () => {
  it('is locked, and never unchanged, while an update runs', async () => {
    const { source, prod } = setUp();
    prod.operation = UPDATE;
    const during = await onlyState(source);
    expect(during.lock).toEqual({ status: 'held', description: 'update by dana, since 2026-03-02T08:55:00.000Z' });
    expect((await onlyState(source)).version).not.toBe(during.version);
    prod.operation = { ...UPDATE, kind: 'preview' };
    expect((await onlyState(source)).lock).toEqual({ status: 'free' });
  });

  it('has a history, newest first', async () => {
    const { source, prod } = setUp();
    for (let i = 2; i <= 70; i++) prod.exports.push(`prod ${i}`);
    const { history } = await onlyState(source);
    expect(await Promise.all(((await history?.(2)) ?? []).map(textOf))).toEqual(['prod 69', 'prod 68']);
    expect(await history?.(100)).toHaveLength(69);
  });
});

describe('decrypt', () => {
  const SECRETS = new Map([
    ['YQ==', '"clé"'],
    ['Yg==', '[1]'],
  ]);

  async function withSecrets() {
    const { source, server, prod } = setUp();
    prod.secrets = SECRETS;
    const { decrypt } = await onlyState(source);
    server.requests.length = 0;
    return { server, decrypt: async (...more: string[]) => decrypt?.([...SECRETS.keys(), ...more]) };
  }

  it('opens all in one request', async () => {
    const { server, decrypt } = await withSecrets();
    expect(await decrypt('YQ==')).toEqual(SECRETS);
    expect(server.requests).toHaveLength(1);
  });

  it('opens them singly where there is no batch call', async () => {
    const { server, decrypt } = await withSecrets();
    server.fault = ({ url }) => (url.endsWith('batch-decrypt') ? status(404) : undefined);
    expect(await decrypt()).toEqual(SECRETS);
  });

  it('leaves out only a value that cannot be opened', async () => {
    expect(await (await withSecrets()).decrypt('Yw==')).toEqual(SECRETS);
  });

  it('fails without permission', async () => {
    const { server, decrypt } = await withSecrets();
    server.fault = () => status(403);
    expect(await failureOf(decrypt())).toContain('refused access');
  });
});

describe('the saved login', () => {
  function loggedIn(account: object, grant?: object) {
    const { url } = createPulumiCloud('good');
    const file = { current: url, accounts: { [url]: { username: 'dana', ...account } } };
    const HOME = homeWith('.pulumi/credentials.json', JSON.stringify(file));
    const { source, server } = setUp({}, { HOME });
    const exchanges: string[] = [];
    server.fault = (request) =>
      request.url.endsWith('/api/oauth/token')
        ? request.text().then((form) => {
            exchanges.push(form);
            return grant ? Response.json(grant) : status(400);
          })
        : undefined;
    const saved = () => JSON.parse(readFileSync(`${HOME}/.pulumi/credentials.json`, 'utf8')).accounts[url];
    return { source, exchanges, saved };
  }

  it.each([{ accessToken: 'expired' }, {}])('%j is renewed once, and the file is left alone', async (account) => {
    const { source, exchanges, saved } = loggedIn({ ...account, refreshToken: 'r1' }, { access_token: 'good' });
    await Promise.all([onlyState(source), onlyState(source)]);
    await onlyState(source);
    expect(exchanges).toEqual(['grant_type=refresh_token&refresh_token=r1']);
    expect(saved()).toEqual({ username: 'dana', ...account, refreshToken: 'r1' });
  });

  it('keeps a refresh token that the server replaced, so that Pulumi stays logged in', async () => {
    const { source, saved } = loggedIn({ refreshToken: 'r1' }, { access_token: 'good', refresh_token: 'r2' });
    await onlyState(source);
    expect(saved()).toEqual({ username: 'dana', refreshToken: 'r2' });
  });

  it('says to log in again when it is not renewed, or its new token is refused too', async () => {
    expect(await failureOf(loggedIn({ refreshToken: 'r1' }).source.list())).toMatch(/expired.*pulumi login/);
    expect(await failureOf(loggedIn({ refreshToken: 'r1' }, { access_token: 'bad' }).source.list())).toContain('401');
  });

  it('is named as encrypted, and is not needed beside a token', async () => {
    const HOME = homeWith('.pulumi/credentials.json', '{"$pulumiSecureStore":1,"data":"AA=="}');
    expect(await failureOf(setUp({}, { HOME }).source.list())).toMatch(/is encrypted.*PULUMI_ACCESS_TOKEN/);
    await onlyState(setUp({}, { HOME, PULUMI_ACCESS_TOKEN: 'good' }).source);
  });
});
