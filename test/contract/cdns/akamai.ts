import { activationResource, propertyResource } from '../../../mocks/akamai/terraform.ts';
import { rule, siteTree } from '../../../mocks/akamai/trees.ts';
import { createProperties, siteName } from '../../../mocks/large/accounts.ts';
import { createAkamaiWorld } from '../../providers/akamai/world.ts';

const originIn = (root) => root.behaviors[0].options;
const prefreshIn = (root) => root.children[1].children[0].behaviors[1].options;

export const akamai = {
  name: 'Akamai',
  async createWorld(options) {
    const world = await createAkamaiWorld(options);
    const { account, id } = world;
    const isServing = () => account.activeVersion(id) !== null;
    const withOrigin = (hostname) => ({ rules: (root) => void Object.assign(originIn(root), { hostname }) });
    return Object.assign(world, {
      name: 'site',
      simulator: world.akamai,
      resources: () => [
        propertyResource(account, id),
        ...(isServing() ? [activationResource(account, id, 'PRODUCTION')] : []),
      ],
      part: () => activationResource(account, id, 'STAGING'),
      addServices: (count) => ({
        resources: createProperties(account, count, 4),
        changeAll() {
          for (let index = 0; index < count; index++)
            account.change(account.idOf(siteName(index)), withOrigin('moved.example.com'));
        },
      }),
      deepReads: /\/(versions|activations|hostnames)/,
      origin: {
        path: ['rules', 'behaviors', 'origin', 'hostname'],
        set: (hostname) => account.change(id, withOrigin(hostname)),
        get: () => originIn(account.rules(id, 'PRODUCTION')).hostname,
      },
      setting: {
        path: ['rules', 'Static content', 'Scripts and styles', 'behaviors', 'prefreshCache', 'prefreshval'],
        set: (prefreshval) =>
          account.change(id, { rules: (root) => void Object.assign(prefreshIn(root), { prefreshval }) }),
        get: () => prefreshIn(account.rules(id, 'PRODUCTION')).prefreshval,
      },
      setWithNote: (prefreshval, note) =>
        account.change(id, { note, rules: (root) => void Object.assign(prefreshIn(root), { prefreshval }) }),
      damage: {
        rule: 'akamai/rules-lost',
        make: () => account.change(id, { rules: (root) => void root.children.splice(2) }),
        isWhole: () => account.rules(id, 'PRODUCTION').children.length === 2,
      },
      extra: {
        add: () => account.change(id, { rules: (root) => void root.children.push(rule('Hotfix')) }),
        isThere: () => account.rules(id, 'PRODUCTION').children.some(({ name }) => name === 'Hotfix'),
      },
      // The new version is saved, and state names it although its activation never happens.
      failApply(hostname) {
        const version = account.draft(id, withOrigin(hostname));
        world.writeState(
          propertyResource(account, id),
          activationResource(account, id, 'PRODUCTION', { attributes: { version } }),
        );
      },
      failFirstApply() {
        const other = account.createProperty({ name: 'new', rules: siteTree(), hostnames: ['new.test'], activate: [] });
        const attributes = { id: `${other}:PRODUCTION`, property_id: other, version: 1, status: 'FAILED' };
        const activation = activationResource(account, id, 'PRODUCTION', { name: 'new', attributes });
        world.writeState(world.resources(), propertyResource(account, other), activation);
        return other;
      },
      destroy() {
        for (const network of ['PRODUCTION', 'STAGING'])
          if (account.activeVersion(id, network) !== null) account.deactivate(id, network);
        account.delete(id);
      },
      switchOff: () => account.deactivate(id),
      switchOn: () => account.activate(id, 1, 'PRODUCTION'),
      isServing,
    });
  },
};
