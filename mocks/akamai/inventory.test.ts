import { describe, expect, it } from 'vitest';
import { itemsOf, setUp } from './testing/harness.ts';
import { defaultRule, minimalTree, siteTree } from './trees.ts';

describe('properties', () => {
  it('are listed by contract and group', async () => {
    const { send, account, group } = setUp();
    account.createProperty({ name: 'elsewhere', rules: minimalTree(), groupId: account.createGroup('Other') });
    expect(itemsOf(await send(`GET /properties?${group}`), 'properties')).toMatchObject([{ propertyName: 'site' }]);
    expect((await send('GET /properties')).status).toBe(400);
    expect((await send(`GET /properties?${group}9`)).status).toBe(403);
  });

  it('can be deleted once active nowhere', async () => {
    const { send, account, id, site } = setUp();
    account.deactivate(id);
    expect(() => account.delete(id)).toThrow('deactivated first');
    account.deactivate(id, 'STAGING');
    account.delete(id);
    expect((await send(`GET ${site}`)).status).toBe(404);
  });
});

describe('hostnames', () => {
  it('are replaced as a whole under their own etag, and completed from the edge hostname', async () => {
    const { send, account, id, site } = setUp();
    const { etags } = account.version(id, account.draft(id));
    const body = [{ cnameFrom: 'm.example.com', edgeHostnameId: account.idOf('www.example.com.edgekey.net') }];
    const put = (etag: string) =>
      send(`PUT ${site}/versions/2/hostnames`, { body, headers: { 'if-match': `"${etag}"` } });
    expect((await put(etags.rules)).status).toBe(412);
    await put(etags.hostnames);
    expect(account.hostnames(id, 2)).toMatchObject([
      { cnameFrom: 'm.example.com', cnameTo: 'www.example.com.edgekey.net' },
    ]);
    expect(account.hostnames(id, 1)).toMatchObject([{ cnameFrom: 'www.example.com' }]);
  });

  it('that are active come in pages', async () => {
    const { send, account, id, site } = setUp({ hostnamesPerPage: 2 });
    account.change(id, { hostnames: ['c.example.com', 'a.example.com', 'b.example.com'] }, ['PRODUCTION']);
    const first = await send(`GET ${site}/hostnames?network=PRODUCTION&limit=999`);
    const second = await send(`GET ${(first.body.hostnames as { nextLink: string }).nextLink}`);
    expect(itemsOf(first, 'hostnames')).toMatchObject([{ cnameFrom: 'a.example.com' }, { cnameFrom: 'b.example.com' }]);
    expect(itemsOf(second, 'hostnames')).toMatchObject([{ productionCnameTo: 'c.example.com.edgekey.net' }]);
    expect(second.body.hostnames).not.toHaveProperty('nextLink');
  });

  it('in a bucket go live by themselves, one change at a time', async () => {
    const { send, account, clock, site } = setUp({ activationMs: 1000 });
    const id = account.createProperty({
      name: 'tenants',
      rules: minimalTree(),
      bucket: true,
      hostnames: ['a.example.com'],
    });
    const body = {
      network: 'PRODUCTION',
      remove: ['a.example.com'],
      add: [{ cnameFrom: 'b.example.com', cnameTo: 'b.edgekey.net' }],
    };
    const patch = async (path: string) => (await send(`PATCH ${path}/hostnames`, { body })).status;
    expect([await patch(site), await patch(`/properties/${id}`), await patch(`/properties/${id}`)]).toEqual([
      403, 201, 409,
    ]);
    expect(account.hostnames(id, 'PRODUCTION')).toMatchObject([{ cnameFrom: 'a.example.com' }]);
    clock.advance(1000);
    expect(account.hostnames(id, 'PRODUCTION')).toMatchObject([{ cnameFrom: 'b.example.com' }]);
    expect(account.hostnames(id, 'STAGING')).toMatchObject([{ cnameFrom: 'a.example.com' }]);
    expect(account.latestVersion(id)).toBe(1);
  });
});

describe('an include', () => {
  it('is activated on its own, and is listed by the versions that use it', async () => {
    const { send, account, id, site } = setUp({ activationMs: 0 });
    const include = account.createInclude({ name: 'shared', rules: defaultRule() });
    account.change(id, { rules: siteTree({ include }) }, ['STAGING']);
    await send(`POST /includes/${include}/versions`, { body: { createFromVersion: 1 } });
    await send(`POST /includes/${include}/activations`, {
      body: { includeVersion: 2, network: 'PRODUCTION', notifyEmails: ['ops@example.com'] },
    });

    expect(itemsOf(await send(`GET ${site}/versions/1/includes`), 'includes')).toEqual([]);
    expect(itemsOf(await send(`GET ${site}/versions/2/includes`), 'includes')).toMatchObject([
      {
        includeId: include,
        productionVersion: 2,
        isIncludeUsedInStagingVersion: true,
        isIncludeUsedInProductionVersion: false,
      },
    ]);
    expect((await send(`GET /properties/${include}`)).status).toBe(404);
  });
});
