// Three small accounts, and the things in each that can be changed and put back.
import type { Account as AkamaiAccount } from '../akamai/console/account.ts';
import { activationResource, propertyResource } from '../akamai/terraform.ts';
import { findBehavior, findRule } from '../akamai/trees/builders.ts';
import { siteTree } from '../akamai/trees/site.ts';
import type { Account as AzureAccount } from '../azure/console/account.ts';
import { profileResources } from '../azure/terraform.ts';
import type { Account as FastlyAccount } from '../fastly/console/account.ts';
import { dictionaryItemsResource, serviceResource } from '../fastly/terraform.ts';
import type { Attributes, StateResource } from '../shared/state-document.ts';
import { createProperties, createServices, siteName } from './accounts.ts';

export const OUTAGE = 'outage';
export const FAILED_APPLY = 'failed apply';

export interface Knob {
  /** Its name, which no other service of any CDN has. */
  service: string;
  /** The end of a difference's path, `OUTAGE` or `FAILED_APPLY`. */
  what: string;
  /** Takes 0 to put it back, and answers with its value. */
  set(turn: number): string;
}

export interface Part {
  /** The state, which only a failed apply changes. */
  resources: StateResource[];
  knobs: Knob[];
}

export function fastlyPart(account: FastlyAccount): Part {
  const [plain, switched, flagged] = [[0, 1, 2].map(siteName), siteName(3), 'flagged'];
  const resources = createServices(account, 4);
  account.createService({
    ...{ id: flagged, name: flagged, domain: [{ name: 'flags.example.com' }] },
    backend: [{ name: 'origin', address: 'flags.example.net' }],
    dictionary: [{ name: 'flags', items: { beta: '0' } }],
  });
  resources.push(
    serviceResource(account, flagged, { name: flagged }),
    dictionaryItemsResource(account, flagged, 'flags', { manage: true }),
  );
  const knobs = [
    ...plain.flatMap((id) => [
      knob(id, 'east > weight', from(50), (weight) => account.change(id, { backend: [{ name: 'east', weight }] })),
      knob(id, 'default_ttl', from(3600), (default_ttl) => account.change(id, { settings: { default_ttl } })),
    ]),
    knob(flagged, 'items > beta', String, (beta) => account.putItems(flagged, 'flags', { beta })),
    ...[switched, flagged].map((id) =>
      knob(id, OUTAGE, Boolean, (isOff) => (isOff ? account.deactivate(id) : account.activate(id, 1))),
    ),
    // The provider writes the new values to state before Fastly refuses its draft.
    failedApply(siteName(0), resources, () => {
      const cloned_version = account.draft(siteName(0), { settings: { default_host: 'typo.example.com' } });
      return edited(resources, siteName(0), { cloned_version, default_host: 'typo.example.com' });
    }),
  ];
  return { resources, knobs };
}

export function akamaiPart(account: AkamaiAccount): Part {
  const nameOf = (index: number): string => `property-${index}`;
  const resources = createProperties(account, 5, 2, nameOf);
  const optionsIn = (root: Parameters<typeof findRule>[0]): Record<string, unknown> =>
    findBehavior(findRule(root, 'Static content', 'Images'), 'caching').options;
  const withTtl = (ttl: string): Parameters<AkamaiAccount['change']>[1] => ({
    rules: (root) => void Object.assign(optionsIn(root), { ttl }),
  });
  const ttlAt = (turn: number): string => (turn ? `${turn}s` : String(optionsIn(siteTree()).ttl));
  const [switched, applied] = [account.idOf(nameOf(3)), account.idOf(nameOf(4))];
  const knobs = [
    ...[0, 1, 2]
      .map(nameOf)
      .map((name) => knob(name, 'caching > ttl', ttlAt, (ttl) => account.change(account.idOf(name), withTtl(ttl)))),
    knob(nameOf(3), OUTAGE, Boolean, (isOff) => (isOff ? account.deactivate(switched) : account.activate(switched, 1))),
    // The new version is saved, and state names it although its activation never happens.
    failedApply(nameOf(4), resources, () => {
      const [version, name] = [account.draft(applied, withTtl('99s')), 'site_4'];
      return [
        ...resources.slice(0, -2),
        propertyResource(account, applied, { name }),
        activationResource(account, applied, 'PRODUCTION', { name, attributes: { version } }),
      ];
    }),
  ];
  return { resources, knobs };
}

export function azurePart(account: AzureAccount): Part {
  const parts = ['portal', 'store'].map((name) => ({
    name,
    ids: account.createProfile({
      name,
      originGroups: { app: { origins: { blue: { hostName: 'blue.example.net', weight: 500, httpPort: 80 } } } },
      endpoints: { [name]: { site: { originGroup: 'app' } } },
    }),
  }));
  const resources = parts.flatMap(({ name, ids }) => profileResources(account, ids.id, { module: `module.${name}` }));
  const knobs = parts.flatMap(({ name, ids }) => {
    const origin = ids.origin('app', 'blue');
    const other =
      name === 'portal'
        ? failedApply(name, resources, () => edited(resources, origin, { host_name: 'typo.example.net' }))
        : knob(name, 'http_port', from(80), (httpPort) => account.update(origin, { httpPort }));
    return [
      knob(name, 'weight', from(500), (weight) => account.update(origin, { weight })),
      knob(name, OUTAGE, Boolean, (isOff) =>
        account.update(ids.endpoint(name), { enabledState: isOff ? 'Disabled' : 'Enabled' }),
      ),
      other,
    ];
  });
  return { resources, knobs };
}

function from(usual: number): (turn: number) => number {
  return (turn) => usual + turn;
}

function knob<T>(service: string, what: string, valueAt: (turn: number) => T, write: (value: T) => unknown): Knob {
  return {
    service,
    what,
    set: (turn) => {
      write(valueAt(turn));
      return String(valueAt(turn));
    },
  };
}

/** `fail` answers with the state that it leaves. */
function failedApply(service: string, resources: StateResource[], fail: () => StateResource[]): Knob {
  const whole = [...resources];
  return knob(service, FAILED_APPLY, Boolean, (hasFailed) =>
    resources.splice(0, resources.length, ...(hasFailed ? fail() : whole)),
  );
}

function edited(resources: StateResource[], id: string, change: Attributes): StateResource[] {
  const copy = structuredClone(resources);
  for (const { attributes } of copy.flatMap(({ instances }) => instances))
    if (attributes.id === id) Object.assign(attributes, change);
  return copy;
}
