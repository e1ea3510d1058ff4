// On each CDN, one shared resource and the services that it belongs to.
import { profileResources, resourceOf } from '../../../mocks/azure/terraform.ts';
import { storeResource } from '../../../mocks/fastly/stores/terraform.ts';
import { configStoreEntriesResource, serviceResource } from '../../../mocks/fastly/terraform.ts';

export interface Shared {
  id: string;
  /** For each name, the id of its service and what state has of it. */
  services: { id: string; resources: object[] }[];
  resources: object[];
  /** One edit in the console, which a repair can take back. */
  change(): void;
  /** Its own reads, and no service's serving. */
  calls: RegExp;
}

export const SHARED: Record<string, (world, names: string[]) => Shared> = {
  Fastly({ account }, names) {
    const id = account.stores.create('config', 'flags');
    account.putStoreItems(id, { region: 'eu' });
    for (const name of names)
      account.createService({
        ...{ id: name, name, type: 'wasm', domain: [{ name: `${name}.example.com` }] },
        package: { name, source: 'release 1' },
        resource: [{ name: 'flags', resource_id: id }],
      });
    return {
      id,
      services: names.map((name) => ({ id: name, resources: [serviceResource(account, name)] })),
      resources: [storeResource(account, 'config', id), configStoreEntriesResource(account, id)],
      change: () => account.putStoreItems(id, { region: 'us' }),
      calls: /^\/resources\//,
    };
  },

  'Front Door'({ account }, names) {
    const waf = account.createWafPolicy({ name: 'common' });
    const profiles = names.map((name) =>
      account.createProfile({
        name,
        domains: { www: `${name}.example.com` },
        originGroups: { web: { origins: { east: 'east.example.com' } } },
        endpoints: { [name]: { site: { originGroup: 'web', domains: ['www'] } } },
        securityPolicies: { edge: { waf, domains: ['www'] } },
      }),
    );
    return {
      id: waf.toLowerCase(),
      services: profiles.map(({ id }, index) => ({
        id: id.toLowerCase(),
        resources: profileResources(account, id, { module: `module.site_${index}` }),
      })),
      resources: [resourceOf(account, waf, { module: 'module.common' })],
      change: () => account.update(waf, { policySettings: { enabledState: 'Disabled' } }),
      calls: /Policies\/common/i,
    };
  },
};
