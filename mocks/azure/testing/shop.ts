import type { Account } from '../console/account.ts';
import { responseHeader } from '../console/rule-parts.ts';
import type { ProfileIds } from '../ids.ts';

export interface Shop extends ProfileIds {
  readonly waf: string;
}

/** A small profile with one of each link: two routes on two domains, one of them behind a WAF. */
export function createShop(account: Account): Shop {
  const waf = account.createWafPolicy({ name: 'shopwaf' });
  const ids = account.createProfile({
    name: 'shop',
    domains: { www: 'www.example.com', api: 'api.example.com', spare: { hostName: 'spare.example.com' } },
    originGroups: {
      web: { origins: { east: 'east.example.com', west: 'west.example.com' } },
      api: { origins: { only: 'api-origin.example.com' } },
    },
    ruleSets: { Security: { Frames: { actions: [responseHeader('X-Frame-Options', 'DENY')] } } },
    endpoints: {
      main: {
        site: { originGroup: 'web', domains: ['www'], ruleSets: ['Security'], originPath: '/site' },
        api: { originGroup: 'api', domains: ['api'] },
      },
    },
    securityPolicies: { edge: { waf, domains: ['www'], endpoints: ['main'] } },
  });
  return { ...ids, waf };
}
