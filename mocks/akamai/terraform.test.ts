import { describe, expect, it } from 'vitest';
import {
  activationResource,
  cpCodeResource,
  edgeHostnameResource,
  hostnameBucketResource,
  includeActivationResource,
  includeResource,
  propertyResource,
  type StateResource,
} from './terraform.ts';
import { setUp } from './testing/harness.ts';
import { defaultRule, minimalTree } from './trees.ts';

const attributesOf = ({ instances }: StateResource) => instances[0]?.attributes ?? {};

describe('recorded state', () => {
  it('describes the latest version although it is a draft, unless told which', () => {
    const { account, id } = setUp();
    account.draft(id, { rules: minimalTree(), hostnames: ['draft.example.com'] });
    const latest = attributesOf(propertyResource(account, id));
    expect(latest).toMatchObject({
      latest_version: 2,
      production_version: 1,
      hostnames: [{ cname_from: 'draft.example.com' }],
    });
    expect(latest.rules).not.toContain('children');
    expect(attributesOf(propertyResource(account, id, { version: 1 }))).toMatchObject({
      read_version: 1,
      rules: expect.stringContaining('\\u003cforward:'),
    });
  });

  it('can lag in the property, but not in the activation', () => {
    const { account, id } = setUp();
    expect(attributesOf(propertyResource(account, id, { lagging: true }))).toMatchObject({ production_version: 0 });
    account.change(id);
    expect(attributesOf(propertyResource(account, id, { lagging: true }))).toMatchObject({
      latest_version: 2,
      production_version: 1,
    });
    expect(attributesOf(activationResource(account, id, 'PRODUCTION'))).toMatchObject({
      id: `${id}:PRODUCTION`,
      version: 2,
    });
    account.deactivate(id);
    expect(() => activationResource(account, id, 'PRODUCTION')).toThrow('not active');
  });

  it("writes an include's network versions as strings", () => {
    const { account } = setUp();
    const id = account.createInclude({ name: 'shared', rules: defaultRule(), activate: ['STAGING'] });
    expect(attributesOf(includeResource(account, id))).toMatchObject({ staging_version: '1', production_version: '' });
    expect(attributesOf(includeActivationResource(account, id, 'STAGING')).id).toBe(
      `ctr_C-1SIM42:grp_20100:${id}:STAGING`,
    );
  });

  it('writes a CP code without its prefix, an edge hostname with it, and a bucket as a map', () => {
    const { account } = setUp();
    const edge = account.createEdgeHostname('A.example.com.edgekey.net', { id: 'ehn_7' });
    const id = account.createProperty({
      name: 'tenants',
      rules: minimalTree(),
      bucket: true,
      hostnames: ['a.example.com'],
    });
    expect(attributesOf(cpCodeResource(account, account.createCpCode('video', { id: 'cpc_8' }))).id).toBe('8');
    expect(attributesOf(edgeHostnameResource(account, edge))).toMatchObject({
      id: 'ehn_7',
      edge_hostname: 'a.example.com.edgekey.net',
    });
    expect(attributesOf(hostnameBucketResource(account, id, 'STAGING')).hostnames).toMatchObject({
      'a.example.com': { edge_hostname_id: 'ehn_7' },
    });
    expect(attributesOf(propertyResource(account, id))).toMatchObject({ use_hostname_bucket: true, hostnames: [] });
  });
});
