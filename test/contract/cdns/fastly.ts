import { dictionaryItemsResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { createWorld, EAST } from '../../support/world.ts';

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
      switchOff: () => account.deactivate(id),
      isServing: () => account.activeVersion(id) !== null,
    });
  },
};
