import { describe, expect, it } from 'vitest';
import { itemsOf, setUp } from './testing/harness.ts';
import {
  behavior,
  caching,
  cpCode,
  defaultRule,
  findBehavior,
  findRule,
  minimalTree,
  type Rule,
  rule,
} from './trees.ts';

function withDraft(settings?: Parameters<typeof setUp>[0]) {
  const harness = setUp(settings);
  const { account, id, site } = harness;
  account.draft(id);
  return {
    ...harness,
    path: `${site}/versions/2/rules`,
    tree: account.rules(id, 2),
    etags: account.version(id, 2).etags,
  };
}

describe('versions', () => {
  it('copies rules and hostnames from the base, given its version etag and no other', async () => {
    const { send, site, account, id } = setUp();
    account.draft(id, { rules: minimalTree(), hostnames: ['draft.example.com'] });
    const { etags } = account.version(id, 1);
    const create = (createFromVersionEtag: string) =>
      send(`POST ${site}/versions`, { body: { createFromVersion: 1, createFromVersionEtag } });

    expect((await create(etags.rules)).verdict).toBe('412 etag-conflict');
    const answer = await create(etags.version);
    expect(answer.status).toBe(201);
    expect(answer.body.versionLink).toContain('/versions/3?');
    expect(account.version(id, 3)).toMatchObject({
      rules: account.rules(id, 1),
      hostnames: account.hostnames(id, 1),
      updatedByUser: 'api-client',
    });
  });

  it('lists the newest first, with the last editor and a status per network', async () => {
    const { send, site, account, id } = setUp();
    account.as('dana').change(id, {}, ['STAGING']);
    expect(itemsOf(await send(`GET ${site}/versions`), 'versions')).toMatchObject([
      { propertyVersion: 2, updatedByUser: 'dana', stagingStatus: 'ACTIVE', productionStatus: 'INACTIVE' },
      { propertyVersion: 1, updatedByUser: 'admin', stagingStatus: 'INACTIVE', productionStatus: 'ACTIVE' },
    ]);
    expect(itemsOf(await send(`GET ${site}/versions?limit=1&offset=1`), 'versions')).toMatchObject([
      { propertyVersion: 1 },
    ]);
  });

  it('keeps a version frozen after it is superseded', async () => {
    const { send, site, account, id } = setUp();
    account.change(id);
    const refusal = '403 property-version/already-activated';
    expect((await send(`PUT ${site}/versions/1/rules`, { body: { rules: account.rules(id) } })).verdict).toBe(refusal);
    expect((await send(`PUT ${site}/versions/1/hostnames`, { body: [] })).verdict).toBe(refusal);
    expect(() => account.edit(id, 1, { note: 'late' })).toThrow(refusal);
  });
});

describe('writing rules', () => {
  it('takes only the current rules etag, quoted in the header or bare in the body', async () => {
    const { send, path, tree, etags } = withDraft();
    const put = async (match: string) =>
      (await send(`PUT ${path}`, { body: { rules: tree }, headers: { 'if-match': match } })).status;
    expect([await put(`"${etags.version}"`), await put(`"${etags.hostnames}"`), await put(etags.rules)]).toEqual([
      412, 412, 412,
    ]);
    expect([await put(`"${etags.rules}"`), await put(`"${etags.rules}"`)]).toEqual([200, 412]);
    expect((await send(`PUT ${path}`, { body: { rules: tree, etag: etags.rules } })).status).toBe(412);
  });

  it('saves a broken tree with a 200, and on a dry run only reports', async () => {
    const { send, path, tree, account, id } = withDraft();
    const body = { rules: { ...tree, behaviors: tree.behaviors.slice(2) } };
    const errors = [{ behaviorName: 'cpCode' }, { behaviorName: 'origin' }];
    const before = account.version(id, 2);

    expect(await send(`PUT ${path}?dryRun=true`, { body })).toMatchObject({ status: 200, body: { errors } });
    expect(account.version(id, 2)).toEqual(before);
    expect(await send(`PUT ${path}`, { body })).toMatchObject({ status: 200, body: { errors } });
    expect((await send(`GET ${path}`)).body).toMatchObject({ errors });
    expect((await send(`GET ${path}?validateRules=false`)).body).not.toHaveProperty('errors');
  });

  it('reports a variable that is set but not declared', async () => {
    const { send, path, tree } = withDraft();
    const { body } = await send(`PUT ${path}`, { body: { rules: { ...tree, variables: tree.variables?.slice(1) } } });
    expect(body.errors).toMatchObject([{ errorLocation: '#/rules/children/2/behaviors/0' }]);
  });

  it('adds empty lists, is_secure, a root uuid and CP code metadata', async () => {
    const { send, account } = setUp();
    const id = account.createProperty({ name: 'bare', rules: defaultRule(), activate: [] });
    const rules = { name: 'default', behaviors: [cpCode(account.idOf('site traffic'))], children: [{ name: 'Empty' }] };
    expect((await send(`PUT /properties/${id}/versions/1/rules`, { body: { rules } })).body.rules).toMatchObject({
      uuid: 'default',
      options: { is_secure: false },
      behaviors: [{ options: { value: { name: 'site traffic', products: ['Fresca'] } } }],
      children: [{ children: [], criteria: [], behaviors: [] }],
    });
  });

  it('pins the rule format that the media type names', async () => {
    const { send, path, tree } = withDraft();
    const put = (format: string) =>
      send(`PUT ${path}`, {
        body: { rules: tree },
        headers: { 'content-type': `application/vnd.akamai.papirules.${format}+json` },
      });
    expect((await put('undefined')).status).toBe(415);
    await put('v2024-10-21');
    expect((await send(`GET ${path}`)).body.ruleFormat).toBe('v2024-10-21');
  });

  it.each<[string, (tree: Rule) => void]>([
    ['loses its uuid', (tree) => delete findBehavior(tree, 'advanced').uuid],
    ['is changed', (tree) => Object.assign(findBehavior(tree, 'advanced').options, { xml: '' })],
    ['is removed', (tree) => tree.behaviors.pop()],
  ])('refuses a tree whose advanced behavior %s', async (_, edit) => {
    const { send, path, tree } = withDraft();
    edit(tree);
    expect((await send(`PUT ${path}`, { body: { rules: tree } })).verdict).toBe(
      '403 property-version/lock-error/behaviors-changed',
    );
  });

  it('guards a locked behavior but not its neighbours', async () => {
    const { send, path, account, id } = withDraft();
    account.edit(id, 2, {
      rules: minimalTree(
        rule('Fixed', { behaviors: [caching('1d'), behavior('http2', {}, { uuid: 'u1', locked: true })] }),
      ),
    });
    const rules = account.rules(id, 2);
    findRule(rules, 'Fixed').behaviors.shift();
    expect((await send(`PUT ${path}`, { body: { rules } })).status).toBe(200);
    findRule(rules, 'Fixed').behaviors.shift();
    expect((await send(`PUT ${path}`, { body: { rules } })).status).toBe(403);
  });

  it('takes 1,500 elements, and answers one more with the quota kind of 429', async () => {
    const { send, path, account, id } = withDraft();
    account.edit(id, 2, { rules: minimalTree() });
    const put = (count: number) =>
      send(`PUT ${path}`, {
        body: { rules: minimalTree(rule('Many', { behaviors: Array(count - 2).fill(caching('1d')) })) },
      });
    expect((await put(1500)).headers.get('x-limit-elements-per-property-remaining')).toBe('0');
    const refused = await put(1501);
    expect(refused).toMatchObject({ status: 429, body: { limitKey: 'ELEMENTS_PER_PROPERTY', limit: 1500 } });
    expect(refused.headers.has('x-ratelimit-next')).toBe(false);
  });
});
