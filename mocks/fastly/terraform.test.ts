import { describe, expect, it } from 'vitest';
import { aclEntriesResource, dictionaryItemsResource, serviceResource, stateDocument } from './terraform.ts';
import { createHarness } from './testing/harness.ts';

describe('the state writer', () => {
  it("records Terraform's names and zero values", () => {
    const { account } = createHarness();
    account.change('shop', {
      header: [{ name: 'h', type: 'cache', action: 'delete', dst: 'http.Server' }],
      gzip: [{ name: 'g', extensions: 'css js' }],
      'logging/s3': [{ name: 'logs', secret_key: 'FAKE' }],
    });
    expect(serviceResource(account, 'shop').instances[0]?.attributes).toMatchObject({
      active_version: 2,
      backend: [{ weight: 99, keepalive_time: 0, shield: '' }, { request_condition: 'is/static' }],
      header: [{ destination: 'http.Server', source: '', ignore_if_set: false }],
      gzip: [{ extensions: ['css', 'js'], content_types: [] }],
      logging_s3: [{ s3_secret_key: 'FAKE', gzip_level: -1 }],
      snippet: [],
      dynamicsnippet: [{ content: '', snippet_id: account.objectId('shop', 'snippet', 'blocklist') }],
    });
    expect(aclEntriesResource(account, 'shop', 'office').instances[0]?.attributes).toMatchObject({
      entry: [{ subnet: '24', negated: false }],
    });
  });

  it('describes the draft only with activate = false', () => {
    const { account } = createHarness();
    account.draft('shop', { settings: { default_ttl: 5 } });
    const record = (activate: boolean): unknown =>
      serviceResource(account, 'shop', { activate }).instances[0]?.attributes;
    expect(record(true)).toMatchObject({ active_version: 1, cloned_version: 1, default_ttl: 3600 });
    expect(record(false)).toMatchObject({ active_version: 1, cloned_version: 2, default_ttl: 5 });
  });

  it('does not notice a deactivation, like the real provider', () => {
    const { account } = createHarness();
    const before = serviceResource(account, 'shop');
    account.deactivate('shop');
    expect(serviceResource(account, 'shop')).toEqual(before);
  });

  it('gathers instances under their address, and refuses two with one key', () => {
    const { account } = createHarness();
    const flags = (indexKey: number) =>
      dictionaryItemsResource(account, 'shop', 'flags', { module: 'module.a', indexKey });
    expect(JSON.parse(stateDocument([flags(0), flags(1)], { serial: 7 }))).toMatchObject({
      serial: 7,
      resources: [{ module: 'module.a', name: 'flags', instances: [{ index_key: 0 }, { index_key: 1 }] }],
    });
    expect(() => stateDocument([flags(0), flags(0)])).toThrow('share the address');
  });
});
