// On each CDN, several services that rest on one wildcard certificate, which no state has.
import { profileResources } from '../../../mocks/azure/terraform.ts';
import { SHARED } from './shared.ts';

interface Wildcard {
  firstId: string;
  resources(): object[];
  /** Gives these services a later certificate. */
  renew(names: string[], expiresAt: number): void;
}

function servicesOn(cdn, world, names) {
  const { services } = SHARED[cdn](world, names);
  return { firstId: services[0].id, resources: () => services.flatMap(({ resources }) => resources) };
}

export const WILDCARDS: Record<string, (world, names: string[], expiresAt: number) => Wildcard> = {
  Fastly(world, names, expiresAt) {
    const { tls } = world.account;
    const serve = (name, at) =>
      tls.activate(tls.upload([`${name}.example.com`], { expiresAt: at }), `${name}.example.com`);
    serve('*', expiresAt);
    return { ...servicesOn('Fastly', world, names), renew: (some, at) => some.map((name) => serve(name, at)) };
  },

  Akamai(world, names, expiresAt) {
    const serve = (name, at) => world.akamai.cps.create([`${name}.example.org`], 'third-party', at);
    serve('*', expiresAt);
    return { ...servicesOn('Akamai', world, names), renew: (some, at) => some.map((name) => serve(name, at)) };
  },

  'Front Door'({ account }, names, expiresAt) {
    const expire = (secret, at) =>
      account.force(secret, { parameters: { subject: '*.example.com', expirationDate: new Date(at).toISOString() } });
    const profiles = names.map((name) => {
      const ids = account.createProfile({
        name,
        domains: { www: `${name}.example.com` },
        originGroups: { web: { origins: { east: 'east.example.com' } } },
        endpoints: { [name]: { site: { originGroup: 'web', domains: ['www'] } } },
      });
      const id = ids.secret('wildcard');
      const secretSource = {
        id: ids.id.replace(/Microsoft\.Cdn\/.*/, 'Microsoft.KeyVault/vaults/kv/secrets/wildcard'),
      };
      account.put(id, {
        properties: { parameters: { type: 'CustomerCertificate', secretSource, useLatestVersion: true } },
      });
      expire(id, expiresAt);
      account.update(ids.domain('www'), { tlsSettings: { certificateType: 'CustomerCertificate', secret: { id } } });
      return ids;
    });
    return {
      firstId: profiles[0].id.toLowerCase(),
      resources: () =>
        profiles
          .flatMap(({ id }, index) => profileResources(account, id, { module: `module.site_${index}` }))
          .filter(({ type }) => !type.endsWith('_secret')),
      renew: (some, at) => some.map((name) => expire(profiles[names.indexOf(name)].secret('wildcard'), at)),
    };
  },
};
