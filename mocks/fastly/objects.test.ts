import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createHarness, type Harness } from './testing/harness.ts';

const DRAFT = '/service/shop/version/2';

function withDraft(): Harness {
  const fastly = createHarness({ writesPerHour: 10_000 });
  fastly.account.draft('shop');
  return fastly;
}

describe('objects in a version', () => {
  it('finds an object by any percent-encoded name', async () => {
    const names = fc.string({ unit: 'grapheme', minLength: 1 }).filter((name) => name !== '.' && name !== '..');
    const { send } = withDraft();
    await fc.assert(
      fc.asyncProperty(names, async (name) => {
        const path = `${DRAFT}/gzip/${encodeURIComponent(name)}`;
        await send(`POST ${DRAFT}/gzip`, { form: { name } });
        expect((await send(`GET ${path}`)).body).toMatchObject({ name });
        await send(`DELETE ${path}`);
      }),
      { examples: [['a/b'], ['100%'], ['%2F'], ['a+b (c)']] },
    );
  });

  it('keeps the fields that an update omits, and clears those it sends empty', async () => {
    const { send } = withDraft();
    await send(`PUT ${DRAFT}/backend/west`, { form: { shield: 'london-uk', use_ssl: '1' } });
    const { body } = await send(`PUT ${DRAFT}/backend/west`, { form: { shield: '', request_condition: '' } });
    expect(body).toMatchObject({ use_ssl: true, shield: null, request_condition: '' });
  });

  it('ignores a new type for a condition, which the console changes by recreating it', async () => {
    const { send, account } = withDraft();
    const { body } = await send(`PUT ${DRAFT}/condition/is%2Fstatic`, { form: { type: 'CACHE' } });
    expect(body).toMatchObject({ type: 'REQUEST' });
    account.edit('shop', 2, { condition: [{ name: 'is/static', type: 'CACHE' }] });
    expect(account.object('shop', 'condition', 'is/static', 2)?.type).toBe('CACHE');
  });

  it.each([
    ['POST backend', 'name=west&address=example.com', 409],
    ['PUT backend/west', 'name=east (a)', 409],
    ['POST backend', 'name=north', 400],
    ['PUT backend/west', 'weight=heavy', 400],
    ['PUT backend/west', 'healthcheck=missing', 400],
    ['POST logging/s3', 'name=logs&gzip_level=-1', 400],
    ['PUT backend/north', 'weight=1', 404],
    ['POST director/pool/backend/west', '', 409],
    ['DELETE director/pool/backend/north', '', 404],
  ])('answers %s (%s) with %i and changes nothing', async (line, form, status) => {
    const { send, get } = withDraft();
    const before = await get('/service/shop/details?version=2');
    expect((await send(line.replace(' ', ` ${DRAFT}/`), { form })).status).toBe(status);
    expect(await get('/service/shop/details?version=2')).toEqual(before);
  });

  it('keeps a membership through an update and loses it through a recreation', async () => {
    const { send, account } = withDraft();
    await send(`PUT ${DRAFT}/backend/east%20(a)`, { form: { weight: '50' } });
    expect(account.members('shop', 'pool', 2)).toEqual(['east (a)', 'west']);

    account.edit('shop', 2, (draft) => draft.recreateBackend('east (a)', { weight: 9 }));
    expect(account.members('shop', 'pool', 2)).toEqual(['west']);
    expect(account.object('shop', 'backend', 'east (a)', 2)).toMatchObject({ weight: 9, address: 'east.example.com' });
  });

  it('accepts a member that does not exist, and fails validation for it', async () => {
    const { send, get } = withDraft();
    expect((await send(`POST ${DRAFT}/director/pool/backend/north`)).status).toBe(200);
    expect(await get(`${DRAFT}/validate`)).toMatchObject({ msg: "Director 'pool' has unknown backend 'north'" });
  });

  it('has one main VCL at a time', async () => {
    const { send, get, account } = withDraft();
    account.edit('shop', 2, {
      vcl: [
        { name: 'a', content: '#', main: true },
        { name: 'b', content: '#' },
      ],
    });
    await send(`PUT ${DRAFT}/vcl/b/main`);
    expect(await get(`${DRAFT}/vcl`)).toMatchObject([{ main: false }, { main: true }]);
  });
});

describe('versionless content', () => {
  const itemsPath = ({ account }: Harness, name: string): string =>
    `/service/shop/dictionary/${account.objectId('shop', 'dictionary', name)}/items`;

  it('is not restored by a rollback', () => {
    const { account } = createHarness();
    account.change('shop');
    account.putItems('shop', 'flags', { beta: 'off' });
    account.setSnippetContent('shop', 'blocklist', '# changed');
    account.activate('shop', 1);
    expect(account.items('shop', 'flags')).toEqual({ beta: 'off' });
    expect(account.snippetContent('shop', 'blocklist')).toBe('# changed');
  });

  it('pages dictionary items by 100', async () => {
    const fastly = createHarness();
    fastly.account.putItems(
      'shop',
      'flags',
      Object.fromEntries(Array.from({ length: 1049 }, (_, n) => [`k${n}`, 'v'])),
    );
    const first = await fastly.send(`GET ${itemsPath(fastly, 'flags')}`);
    const last = await fastly.send(`GET ${/<([^>]+)>; rel="last"/.exec(first.headers.get('link') ?? '')?.[1]}`);

    expect(first.body).toHaveLength(100);
    expect(last.body).toHaveLength(50);
    expect(last.headers.get('link')).not.toContain('rel="next"');
  });

  it('applies none of a batch that fails, or that is too long', async () => {
    const fastly = createHarness();
    const upsert = { op: 'upsert', item_key: 'new', item_value: '1' };
    const patch = async (items: object[]): Promise<number> =>
      (await fastly.send(`PATCH ${itemsPath(fastly, 'flags')}`, { json: { items } })).status;

    expect(await patch([upsert, { op: 'delete', item_key: 'missing' }])).toBe(404);
    expect(await patch(Array(1001).fill(upsert))).toBe(400);
    expect(fastly.account.items('shop', 'flags')).toEqual({ beta: 'on' });
  });

  it('shows of a write-only dictionary only a digest that follows its items', async () => {
    const fastly = createHarness();
    const { account, send, get } = fastly;
    account.change('shop', { dictionary: [{ name: 'keys', write_only: true, items: { key: 'one' } }] });
    const info = `/service/shop/version/2/dictionary/${account.objectId('shop', 'dictionary', 'keys')}/info`;
    const before = await get(info);
    account.putItems('shop', 'keys', { key: 'two' });

    expect((await send(`GET ${itemsPath(fastly, 'keys')}`)).status).toBe(400);
    expect(await get(info)).not.toEqual(before);
  });

  it('gives an ACL entry a new id when it is added again, and refuses it twice', async () => {
    const { account, send } = createHarness();
    const entry = { ip: '198.51.100.0', subnet: 24 };
    const [before] = account.aclEntries('shop', 'office');
    account.removeAclEntry('shop', 'office', entry);
    account.putAclEntries('shop', 'office', [entry]);
    const path = `/service/shop/acl/${account.objectId('shop', 'acl', 'office')}/entries`;

    expect(account.aclEntries('shop', 'office')).toEqual([
      { ...before, id: expect.not.stringMatching(String(before?.id)) },
    ]);
    expect((await send(`PATCH ${path}`, { json: { entries: [{ op: 'create', ...entry }] } })).status).toBe(409);
  });

  it('pages domains with a cursor', async () => {
    const { account, get } = createHarness();
    const [, , third] = ['a', 'b', 'c'].map((name) => account.createDomain(`${name}.example.com`));
    const path = '/domain-management/v1/domains?limit=2';
    expect(await get(path)).toMatchObject({ data: { length: 2 }, meta: { next_cursor: third } });
    expect(await get(`${path}&cursor=${third}`)).toEqual({
      data: [expect.objectContaining({ fqdn: 'c.example.com' })],
      meta: { total: 3, limit: 2 },
    });
  });
});
