import { dictionaryItemsResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { siteName } from '../../../mocks/large/accounts.ts';
import { createWorld, EAST, SHOP } from '../../support/world.ts';

export const fastly = {
  name: 'Fastly',
  async createWorld(options) {
    const world = await createWorld(options);
    const { account } = world;
    const { id } = world.service;
    const backend = (name, change) => account.change(id, { backend: [{ name, ...change }] });
    return Object.assign(world, {
      name: 'shop',
      simulator: world.fastly,
      resources: () => [serviceResource(account, id)],
      part: () => dictionaryItemsResource(account, id, 'flags'),
      addServices(count) {
        const ids = Array.from({ length: count }, (_, index) => siteName(index));
        for (const one of ids)
          account.createService({ ...SHOP, id: one, name: one, domain: [{ name: `${one}.test` }] });
        return {
          resources: ids.flatMap((one) => [
            serviceResource(account, one),
            dictionaryItemsResource(account, one, 'flags', { name: one }),
          ]),
          changeAll: () => ids.map((one) => account.change(one, { settings: { default_ttl: 42 } })),
        };
      },
      deepReads: /\/(items|details|version)/,
      origin: {
        path: ['backend', EAST, 'address'],
        set: (address) => backend(EAST, { address }),
        get: () => account.object(id, 'backend', EAST).address,
      },
      setting: {
        path: ['default_ttl'],
        set: (default_ttl) => account.change(id, { settings: { default_ttl } }),
        get: () => account.version(id).settings['general.default_ttl'],
      },
      setWithNote: (default_ttl, note) => account.change(id, { settings: { default_ttl } }, note),
      damage: {
        rule: 'fastly/director-without-backend',
        make: () => account.change(id, { backend: [EAST, 'west'].map((name) => ({ name, weight: 0 })) }),
        isWhole: () => [EAST, 'west'].every((name) => account.object(id, 'backend', name).weight === 0),
      },
      extra: {
        add() {
          account.change(id, { gzip: [{ name: 'text', extensions: 'css' }] });
          world.writeState(world.resources());
          account.change(id, { gzip: [{ name: 'text', extensions: 'css svg' }] });
        },
        isThere: () => account.object(id, 'gzip', 'text').extensions.includes('svg'),
      },
      // The provider writes the new values to state before Fastly refuses its draft.
      failApply(address) {
        account.draft(id, { backend: [{ name: EAST, address }] });
        world.writeState(world.resources());
        world.editState((state) =>
          Object.assign(
            state.backend.find(({ name }) => name === EAST),
            { address },
          ),
        );
      },
      failFirstApply() {
        account.createService({ ...SHOP, id: 'new', name: 'new', domain: [{ name: 'new.test' }], activate: false });
        const tainted = serviceResource(account, 'new', { version: 1 });
        tainted.instances[0].attributes.active_version = 0;
        world.writeState(world.resources(), tainted);
        return 'new';
      },
      destroy() {
        if (account.activeVersion(id) !== null) account.deactivate(id);
        account.deleteService(id);
      },
      switchOff: () => account.deactivate(id),
      switchOn: () => account.activate(id, 1),
      isServing: () => account.activeVersion(id) !== null,
    });
  },
};
