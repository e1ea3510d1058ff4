// On each CDN, one shared resource and the services that it belongs to.
import { dnsRecordResource, dnsZoneResource } from '../../../mocks/akamai/dns/terraform.ts';
import { activationResource, propertyResource } from '../../../mocks/akamai/terraform.ts';
import { siteTree } from '../../../mocks/akamai/trees.ts';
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
  remove(): void;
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
      remove: () => account.stores.delete('config', id),
      calls: /^\/resources\//,
    };
  },

  Akamai({ account, akamai: { dns } }, names) {
    const record = ['example.org', '*.example.org', 'CNAME'] as const;
    const [zone, name, type] = record;
    const pointAt = (target) => dns.setRecord(zone, { name, type, ttl: 300, rdata: [target] });
    dns.createZone(zone);
    pointAt('example.org.edgekey.net.');
    const ids = names.map((one) =>
      account.createProperty({ name: one, rules: siteTree(), hostnames: [`${one}.${zone}`] }),
    );
    return {
      id: zone,
      services: ids.map((id, index) => {
        const placement = { name: `site_${index}` };
        return {
          id,
          resources: [
            propertyResource(account, id, placement),
            activationResource(account, id, 'PRODUCTION', placement),
          ],
        };
      }),
      resources: [dnsZoneResource(dns, zone), dnsRecordResource(dns, record)],
      change: () => pointAt('origin.example.net.'),
      remove: () => dns.deleteZone(zone),
      calls: /^\/config-dns\//,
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
      remove() {
        for (const { securityPolicy } of profiles) account.delete(securityPolicy('edge'));
        account.delete(waf);
      },
      calls: /Policies\/common/i,
    };
  },
};
