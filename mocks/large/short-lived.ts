// Services that one apply creates and a later one destroys, which is nothing to be paged for.
import { activationResource, propertyResource } from '../akamai/terraform.ts';
import { siteTree } from '../akamai/trees.ts';
import { profileResources } from '../azure/terraform.ts';
import { serviceResource } from '../fastly/terraform.ts';
import type { StateResource } from '../shared/state-document.ts';
import type { Cdn, Cdns } from './cdns.ts';

export interface ShortLived {
  /** What the apply that created it writes to state. */
  resources: StateResource[];
  switchOff(): void;
  delete(): void;
}

/** Unless `serves`, the apply fails before the service has ever served. */
export const CREATE: Record<Cdn, (cdns: Cdns, name: string, serves: boolean) => ShortLived> = {
  fastly({ fastly: { account } }, name, serves): ShortLived {
    const [domain, backend] = [[{ name: `${name}.example.com` }], [{ name: 'origin', address: 'example.net' }]];
    const id = account.createService({ name, domain, backend, activate: serves });
    const resource = serviceResource(account, id, { name: 'trial' });
    for (const { attributes } of resource.instances) attributes.active_version = Number(serves);
    return {
      resources: [resource],
      switchOff: () => account.deactivate(id),
      delete: () => account.deleteService(id),
    };
  },

  akamai({ akamai: { account } }, name, serves): ShortLived {
    const hostnames = [`${name}.example.org`];
    const id = account.createProperty({ name, rules: siteTree(), hostnames, activate: serves ? ['PRODUCTION'] : [] });
    return {
      resources: [propertyResource(account, id), ...(serves ? [activationResource(account, id, 'PRODUCTION')] : [])],
      switchOff: () => account.deactivate(id),
      delete: () => account.delete(id),
    };
  },

  azure({ azure: { account } }, name, serves): ShortLived {
    const ids = account.createProfile({
      name,
      originGroups: { app: { origins: { blue: 'blue.example.net' } } },
      endpoints: { [name]: serves ? { site: { originGroup: 'app' } } : {} },
    });
    return {
      resources: profileResources(account, ids.id, { module: 'module.trial' }),
      switchOff: () => account.delete(ids.route(name, 'site')),
      delete: () => account.delete(ids.id),
    };
  },
};
