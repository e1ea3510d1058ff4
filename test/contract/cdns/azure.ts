import { profileResources, resourceOf } from '../../../mocks/azure/terraform.ts';
import { siteName } from '../../../mocks/large/accounts.ts';
import { createAzureWorld } from '../../providers/azure/world.ts';

export const frontDoor = {
  name: 'Front Door',
  async createWorld(options) {
    const world = await createAzureWorld(options);
    const { account, ids, live } = world;
    const [east, main] = [ids.origin('web', 'east'), ids.endpoint('main')];
    return Object.assign(world, {
      name: 'shop',
      simulator: world.azure,
      part() {
        account.put(ids.ruleSet('Extra'));
        return resourceOf(account, ids.ruleSet('Extra'));
      },
      addServices(count) {
        const profiles = Array.from({ length: count }, (_, index) =>
          account.createProfile({
            name: siteName(index),
            domains: { www: `${siteName(index)}.example.com` },
            originGroups: { web: { origins: { east: 'east.example.com' } } },
            endpoints: { [siteName(index)]: { site: { originGroup: 'web', domains: ['www'] } } },
          }),
        );
        return {
          resources: profiles.flatMap(({ id }, index) =>
            profileResources(account, id, { module: `module.site_${index}` }),
          ),
          changeAll: () => profiles.map(({ id }) => account.update(id, { originResponseTimeoutSeconds: 42 })),
        };
      },
      deepReads: /\/(ruleSets|secrets|securityPolicies)/i,
      origin: {
        path: ['host_name'],
        set: (hostName) => account.update(east, { hostName }),
        get: () => live(east).hostName,
      },
      setting: {
        path: ['response_timeout_seconds'],
        set: (originResponseTimeoutSeconds) => account.update(ids.id, { originResponseTimeoutSeconds }),
        get: () => live(ids.id).originResponseTimeoutSeconds,
      },
      damage: {
        rule: 'azure/default-domain-exposed',
        make: () => account.update(ids.route('main', 'site'), { linkToDefaultDomain: 'Enabled' }),
        isWhole: () => live(ids.route('main', 'site')).linkToDefaultDomain === 'Enabled',
      },
      extra: {
        add: () => account.update(ids.route('main', 'api'), { ruleSets: [{ id: ids.ruleSet('Security') }] }),
        isThere: () => live(ids.route('main', 'api')).ruleSets.length > 0,
      },
      failApply(host_name) {
        world.record();
        world.editResource(east, (state) => Object.assign(state, { host_name }));
      },
      // Its origin was refused, so the route that waits for that was never sent.
      failFirstApply() {
        const { id } = account.createProfile({
          name: 'new',
          originGroups: { web: { origins: {} } },
          endpoints: { new: {} },
        });
        world.writeState(world.resources(), profileResources(account, id, { module: 'module.new' }));
        return id.toLowerCase();
      },
      destroy: () => account.delete(ids.id),
      switchOff: () => account.update(main, { enabledState: 'Disabled' }),
      switchOn: () => account.update(main, { enabledState: 'Enabled' }),
      isServing: () => live(main).enabledState === 'Enabled',
    });
  },
};
