import { createAzureWorld, namesIn } from '../../providers/azure/world.ts';
import { type Cdn, flatten, type Scenario } from '../harness/scenario.ts';

const HOTFIXES = {
  origins: { weight: 4 },
  routes: { originPath: '/hotfix' },
  customdomains: { tlsSettings: { minimumTlsVersion: 'TLS13' } },
};

/** References are told apart by name, since their order and the case of their ids mean nothing here. */
function byName(_: string, value) {
  const isReferences = Array.isArray(value) && value.every((one) => one.id);
  if (isReferences) return Object.fromEntries(namesIn(value).map((name) => [name, true]));
  return value?.id ? value.id.toLowerCase() : value;
}

const cdn: Cdn = {
  name: 'Front Door',
  simulator: ({ azure }) => azure,
  environment: ({ azure }, url) => ({ DRIFTLINE_AZURE_URL: url, DRIFTLINE_AZURE_TOKEN: azure.token }),
  served({ account, ids }) {
    const present = account.list(ids.id).filter(({ properties }) => properties.provisioningState !== 'Deleting');
    const entries = present.map(({ id, properties }) => {
      // Azure sets these itself, and a domain that is made again has to be validated again.
      const { provisioningState, deploymentStatus, domainValidationState, validationProperties, ...set } = properties;
      return [id.slice(ids.id.length).toLowerCase(), JSON.parse(JSON.stringify(set, byName))];
    });
    return flatten(Object.fromEntries(entries));
  },
  activations: () => [],
  rival({ account, ids }, path) {
    const id = account.has(path) ? path : ids.origin('web', 'west');
    account.force(id, HOTFIXES[id.toLowerCase().split('/').at(-2)] ?? { unknownToDriftline: 'hotfix' });
  },
};

function after(drift) {
  return async () => {
    const world = await createAzureWorld({ settings: { operationMs: 3000 } });
    drift(world);
    return world;
  };
}

const site = ({ ids, live }) => live(ids.route('main', 'site'));
const weight = ({ ids, live }) => live(ids.origin('web', 'east')).weight;
const hasApiRoute = ({ account, ids }) => account.has(ids.route('main', 'api'));

const weightAndRoute = after(({ account, ids }) => {
  account.update(ids.origin('web', 'east'), { weight: 3 });
  account.delete(ids.route('main', 'api'));
});

const onDefaultDomain = after(({ account, ids }) =>
  account.update(ids.route('main', 'site'), { customDomains: [], linkToDefaultDomain: 'Enabled' }),
);

export const FRONT_DOOR = {
  restore: {
    name: 'Restore',
    cdn,
    createWorld: weightAndRoute,
    offer: 'restore',
    isDone: (world) => weight(world) !== 3 && hasApiRoute(world),
  },
  link: {
    name: 'Link domains',
    cdn,
    createWorld: onDefaultDomain,
    offer: 'link-domains:main/site',
    isDone: (world) => site(world).customDomains.length === 1,
  },
  disable: {
    name: 'Disable the default domain',
    cdn,
    createWorld: onDefaultDomain,
    offer: 'disable-default-domain:main/site',
    isDone: (world) => site(world).linkToDefaultDomain === 'Disabled',
  },
  remove: {
    name: 'Remove a domain',
    cdn,
    createWorld: after(() => {}),
    offer: 'remove-domain:www:default-domain',
    isDone: ({ account, ids }) => !account.has(ids.domain('www')),
  },
  undo: {
    name: 'Undo',
    cdn,
    createWorld: weightAndRoute,
    offer: 'restore',
    isUndo: true,
    isDone: (world) => weight(world) === 3 && !hasApiRoute(world),
  },
} satisfies Record<string, Scenario>;
