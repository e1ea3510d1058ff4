import { when } from '../../../mocks/fastly/ngwaf/console.ts';
import { dictionaryItemsResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { anyOf, wafWorld } from '../../providers/fastly/ngwaf.ts';
import { createWorld, EAST } from '../../support/world.ts';
import { type Cdn, flatten, type Scenario } from '../harness/scenario.ts';

function contentOf({ account }, number: number) {
  const { objects, memberships, settings } = account.version('shop', number);
  const byName = (list) => Object.fromEntries(list.map(({ name, values }) => [name, values]));
  return flatten({
    ...Object.fromEntries(Object.entries(objects).map(([kind, list]) => [kind, byName(list)])),
    members: Object.fromEntries(memberships.map(({ director, backend }) => [`${director} ${backend}`, true])),
    settings,
  });
}

const cdn: Cdn = {
  name: 'Fastly',
  simulator: ({ fastly }) => fastly,
  environment: ({ fastly }, url) => ({ FASTLY_API_URL: url, FASTLY_API_KEY: fastly.token }),
  served(world) {
    const { active, name } = world.account.service('shop');
    return {
      ...(active && contentOf(world, active)),
      ...flatten({ name, items: world.account.items('shop', 'flags') }),
    };
  },
  activations: (world) =>
    world.account.service('shop').activations.map((number) => ({ content: contentOf(world, number) })),
  rival({ account }, path) {
    if (path.includes('/version/')) account.change('shop', { backend: [{ name: 'west', port: 8443 }] });
    else if (path.includes('/dictionary/')) account.putItems('shop', 'flags', { beta: 'theirs' });
    else account.rename('shop', 'theirs');
  },
  editDraft({ account }) {
    const { number, locked } = account.version('shop', account.latestVersion('shop'));
    if (!locked) account.edit('shop', number, { backend: [{ name: 'west', comment: 'Unfinished' }] });
  },
  lagReads: ({ fastly }, ms) => fastly.faults.staleReads(ms),
};

function after(drift) {
  return async () => {
    const world = await createWorld();
    const { account } = world;
    world.writeState(serviceResource(account, 'shop'), dictionaryItemsResource(account, 'shop', 'flags'));
    drift(account);
    return world;
  };
}

function loseHeader(account) {
  account.change('shop', (draft) => draft.remove('header', 'HSTS'));
}

const headerAndItem = after((account) => {
  account.change('shop', (draft) => {
    draft.remove('header', 'HSTS');
    draft.settings({ default_ttl: 60 });
  });
  account.putItems('shop', 'flags', { beta: 'off' });
});

const hasHeader = ({ account }, version?) => account.object('shop', 'header', 'HSTS', version) !== undefined;
const beta = ({ account }) => account.items('shop', 'flags').beta;

const blockedPaths = (...paths) => ({ conditions: [anyOf(...paths.map((path) => when('path', path)))] });

const waf: Cdn = {
  ...cdn,
  served: (world) => flatten(world.live().conditions),
  activations: () => [],
  rival: (world) => world.edit(blockedPaths('/admin', '/theirs')),
};

export const FASTLY = {
  activate: {
    name: 'Activate',
    cdn,
    createWorld: after((account) => account.deactivate('shop')),
    offer: 'activate',
    isDone: ({ account }) => account.activeVersion('shop') === 1,
  },
  rename: {
    name: 'Restore name',
    cdn,
    createWorld: after((account) => account.rename('shop', 'other')),
    offer: 'restore-name',
    isDone: ({ account }) => account.name('shop') === 'shop',
  },
  membership: {
    name: 'Fix membership',
    cdn,
    createWorld: after((account) => account.change('shop', (draft) => draft.removeMember('pool', EAST))),
    offer: 'add-members:pool',
    makesDraft: true,
    isDone: ({ account }) => account.members('shop', 'pool').includes(EAST),
  },
  restore: {
    name: 'Restore, in and outside a version',
    cdn,
    createWorld: headerAndItem,
    offer: 'restore',
    makesDraft: true,
    isDone: (world) => hasHeader(world) && beta(world) === 'on',
  },
  draft: {
    name: 'Leave as draft',
    cdn,
    createWorld: after(loseHeader),
    offer: 'restore-draft',
    makesDraft: true,
    isDone: (world) => !hasHeader(world) && hasHeader(world, world.account.latestVersion('shop')),
  },
  undo: {
    name: 'Undo',
    cdn,
    createWorld: headerAndItem,
    offer: 'restore',
    isUndo: true,
    isDone: (world) => !hasHeader(world) && beta(world) === 'off',
  },
  lateUndo: {
    name: 'Undo after a later version',
    cdn,
    createWorld: after(loseHeader),
    offer: 'restore',
    isUndo: true,
    meanwhile: ({ account }) => account.change('shop', { backend: [{ name: 'static', port: 81 }] }),
    makesDraft: true,
    isDone: (world) => !hasHeader(world) && world.account.object('shop', 'backend', 'static').port === 81,
  },
  wafCondition: {
    name: "Restore a WAF rule's condition",
    cdn: waf,
    async createWorld() {
      const world = await wafWorld('workspace_rule', blockedPaths('/admin', '/login'));
      world.edit(blockedPaths('/admin', '/other'));
      return world;
    },
    offer: 'restore',
    isDone: (world) => world.live().conditions[0].conditions[1].value === '/login',
  },
} satisfies Record<string, Scenario>;
