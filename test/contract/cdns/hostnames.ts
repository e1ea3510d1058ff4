// Each way in which a CDN keeps hostnames, as a world whose service answers on three of them.
import { test } from 'vitest';
import { hostnameBucketResource } from '../../../mocks/akamai/terraform.ts';
import { domainResource } from '../../../mocks/fastly/terraform.ts';
import { SHOP } from '../../support/world.ts';
import { withChannels } from '../channels.ts';
import { akamai } from './akamai.ts';
import { frontDoor } from './azure.ts';
import { fastly } from './fastly.ts';

export const [WWW, API, CART] = ['www.example.com', 'api.example.com', 'cart.example.com'];
const ALL = [WWW, API, CART];

interface Hostnames {
  /** Changes the CDN in its console, so that it serves `API` or does not. */
  serve(isServed: boolean): void;
  /** Where that shows as a difference. */
  path: string[];
  /** The calls that tell. */
  reads: RegExp;
  resources?(): object[];
}

async function fastlyVersion(options) {
  const world = await fastly.createWorld({ ...options, service: { ...SHOP, domain: ALL.map((name) => ({ name })) } });
  const serve = (isServed) =>
    world.account.change('shop', isServed ? { domain: [{ name: API }] } : (draft) => draft.remove('domain', API));
  return [world, { serve, path: ['domain', API], reads: /\/details/ }];
}

async function fastlyVersionless(options) {
  const world = await fastly.createWorld({ ...options, service: { ...SHOP, domain: [{ name: WWW }] } });
  const { account, resources } = world;
  const ids = [API, CART].map((name) => account.createDomain(name, { service_id: 'shop' }));
  return [
    world,
    {
      serve: (isServed) => account.updateDomain(ids[0], { service_id: isServed ? 'shop' : null }),
      path: ['service_id'],
      reads: /domain-management/,
      resources: () => [...resources(), ...ids.map((id) => domainResource(account, id))],
    },
  ];
}

async function akamaiVersion(options) {
  const world = await akamai.createWorld({ ...options, property: { hostnames: ALL } });
  const serve = (isServed) => world.account.change(world.id, { hostnames: isServed ? ALL : [WWW, CART] });
  return [world, { serve, path: ['hostnames', API], reads: /\/properties/ }];
}

async function akamaiBucket(options) {
  const world = await akamai.createWorld({ ...options, property: { hostnames: [], bucket: true } });
  const { account, id, resources } = world;
  const edgeHostnameId = account.createEdgeHostname('example.com.edgekey.net');
  const add = (names) => ({ add: names.map((cnameFrom) => ({ cnameFrom, edgeHostnameId })) });
  account.changeBucket(id, 'PRODUCTION', add(ALL));
  return [
    world,
    {
      serve: (isServed) => account.changeBucket(id, 'PRODUCTION', isServed ? add([API]) : { remove: [API] }),
      path: ['hostnames', API],
      reads: /\/hostnames/,
      resources: () => [...resources(), hostnameBucketResource(account, id, 'PRODUCTION')],
    },
  ];
}

const buildFrontDoor = (account) =>
  account.createProfile({
    name: 'shop',
    domains: { www: WWW, api: API, cart: CART },
    originGroups: { web: { origins: { east: 'east.example.com' } } },
    endpoints: {
      main: {
        site: { originGroup: 'web', domains: ['www', 'cart'] },
        api: { originGroup: 'web', domains: ['api'], patternsToMatch: ['/v1/*'] },
      },
    },
  });

function frontDoorRoute(path, edit) {
  return async (options) => {
    const world = await frontDoor.createWorld({ ...options, build: buildFrontDoor });
    const serve = (isServed) => world.account.update(world.ids.route('main', 'api'), edit(isServed, world.ids));
    return [world, { serve, path, reads: /\/routes/ }];
  };
}

const LAYOUTS: Record<string, (options) => Promise<[object, Hostnames]>> = {
  'Fastly, in a version': fastlyVersion,
  'Fastly, versionless': fastlyVersionless,
  'Akamai, in a version': akamaiVersion,
  'Akamai, in a bucket': akamaiBucket,
  'Front Door, unlinked': frontDoorRoute(['cdn_frontdoor_custom_domain_ids', 'api'], (isServed, ids) => ({
    customDomains: [{ id: ids.domain(isServed ? 'api' : 'www') }],
  })),
  'Front Door, route disabled': frontDoorRoute(['enabled'], (isServed) => ({
    enabledState: isServed ? 'Enabled' : 'Disabled',
  })),
};

export async function createHostnameWorld(layout, options = {}) {
  const [base, hostnames] = await LAYOUTS[layout](options);
  const world = Object.assign(base, hostnames);
  world.writeState(world.resources());
  world.clock.advance(7_200_000);
  return world;
}

/** The scenario is given a function that makes the world, with channels, and scans it once. */
export function inEveryLayout(title: string, scenario: (start, layout: string) => Promise<void>) {
  for (const layout of Object.keys(LAYOUTS)) {
    const start = async (options = {}) => {
      const world = withChannels(await createHostnameWorld(layout, options));
      await world.scan();
      return world;
    };
    test(`${title}: ${layout}`, () => scenario(start, layout));
  }
}
