// A world whose state also manages what Fastly keeps outside versions.
import {
  aclEntriesResource,
  configStoreEntriesResource,
  dictionaryItemsResource,
  domainResource,
  serviceResource,
  snippetContentResource,
  stateResource,
} from '../../../mocks/fastly/terraform.ts';
import { createWorld, SHOP } from '../../support/world.ts';

export const OFFICE = { ip: '198.51.100.0', subnet: 24 };

export const COMPUTE = {
  id: 'shop',
  name: 'shop',
  type: 'wasm',
  domain: SHOP.domain,
  package: { name: 'app', source: 'v1' },
};

/** `arrange` sets the account up before state records it. */
export async function versionlessWorld(
  arrange = (_account, _world) => {},
  { isCompute = false, hasLink = false } = {},
) {
  const world = await createWorld({ service: isCompute ? COMPUTE : SHOP });
  const { account } = world;
  account.createService({ id: 'other', name: 'other', domain: [{ name: 'other.example.com' }] });
  const domain = account.createDomain('www.example.com', { service_id: 'shop', description: 'Storefront' });
  const store = account.createConfigStore({ region: 'eu' });
  arrange(account, world);

  const link = { id: domain, domain_id: domain, service_id: 'shop' };
  const record = () =>
    world.writeState(
      isCompute ? [] : dictionaryItemsResource(account, 'shop', 'flags'),
      isCompute ? [] : aclEntriesResource(account, 'shop', 'office'),
      isCompute ? [] : snippetContentResource(account, 'shop', 'blocklist'),
      serviceResource(account, 'shop', { products: true }),
      domainResource(account, domain),
      hasLink ? stateResource('fastly_domain_service_link', link, { name: 'www' }) : [],
      configStoreEntriesResource(account, store),
    );
  record();
  return Object.assign(world, { domain, configStore: store, record });
}

/** The same world, looking at its config store, which is a unit of its own. */
export async function storeWorld() {
  const world = await versionlessWorld();
  world.service.id = world.configStore;
  return world;
}

export function served({ account, domain, configStore }) {
  const { name, comment, products, type, active } = account.service('shop');
  const orGone = (read) => {
    try {
      return read();
    } catch {
      return 'gone';
    }
  };
  return structuredClone({
    name,
    comment,
    active,
    products: Object.fromEntries(products),
    store: orGone(() => account.storeItems(configStore)),
    domain: orGone(() => [account.domain(domain).serviceId, account.domain(domain).description ?? '']),
    ...(type === 'vcl' && {
      items: account.items('shop', 'flags'),
      entries: Object.fromEntries(
        account.aclEntries('shop', 'office').map(({ id: _, ...entry }) => [`${entry.ip}/${entry.subnet}`, entry]),
      ),
      snippet: account.snippetContent('shop', 'blocklist'),
    }),
  });
}
