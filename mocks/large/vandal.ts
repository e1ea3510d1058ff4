// Edits three small accounts at random, and keeps its own record of what differs from their state.
import type { Account as AkamaiAccount } from '../akamai/console/account.ts';
import { findBehavior, findRule } from '../akamai/trees/builders.ts';
import { siteTree } from '../akamai/trees/site.ts';
import type { Account as AzureAccount } from '../azure/console/account.ts';
import { profileResources } from '../azure/terraform.ts';
import type { Account as FastlyAccount } from '../fastly/console/account.ts';
import { dictionaryItemsResource, serviceResource } from '../fastly/terraform.ts';
import type { StateResource } from '../shared/state-document.ts';
import { createProperties, createServices, siteName } from './accounts.ts';

export interface Accounts {
  fastly: FastlyAccount;
  akamai: AkamaiAccount;
  azure: AzureAccount;
}

/** One thing that can be changed. `set` takes 0 to put it back, and answers with its live value. */
interface Knob {
  /** As `provider:id`. */
  service: string;
  /** The end of a difference's path, or a finding's rule. */
  what: string;
  set(turn: number): string;
}

export interface Edit {
  service: string;
  what: string;
  /** Absent when the edit put it back as state has it. */
  value?: string;
}

export class Vandal {
  /** The state, from before any edit. */
  readonly resources: StateResource[];
  readonly #knobs: Knob[];
  readonly #random: () => number;
  readonly #changed = new Set<Knob>();
  #turns = 0;

  constructor(accounts: Accounts, random: () => number) {
    const parts = [fastlyKnobs(accounts.fastly), akamaiKnobs(accounts.akamai), azureKnobs(accounts.azure)];
    this.resources = parts.flatMap(({ resources }) => resources);
    this.#knobs = parts.flatMap(({ knobs }) => knobs);
    this.#random = random;
  }

  /** Changes one thing or puts it back, in any service but those named. */
  edit(spared: readonly string[]): Edit | undefined {
    const knobs = this.#knobs.filter(({ service }) => !spared.includes(service));
    const knob = knobs[Math.floor(this.#random() * knobs.length)];
    if (!knob) return undefined;
    const { service, what } = knob;
    if (this.#changed.has(knob) && this.#random() < 0.7) {
      this.#changed.delete(knob);
      knob.set(0);
      return { service, what };
    }
    this.#changed.add(knob);
    return { service, what, value: knob.set(1 + (this.#turns++ % 49)) };
  }
}

interface Part {
  resources: StateResource[];
  knobs: Knob[];
}

function fastlyKnobs(account: FastlyAccount): Part {
  const resources = createServices(account, 4);
  const [switched, flagged] = [siteName(3), 'flagged'];
  account.createService({
    ...{ id: flagged, name: flagged, domain: [{ name: 'flags.example.com' }] },
    ...{
      backend: [{ name: 'origin', address: 'flags.example.net' }],
      dictionary: [{ name: 'flags', items: { beta: '0' } }],
    },
  });
  const versioned = [0, 1, 2].map(siteName).flatMap((id): Knob[] => [
    knob(
      `fastly:${id}`,
      'east > weight',
      (turn) => 50 + turn,
      (weight) => account.change(id, { backend: [{ name: 'east', weight }] }),
    ),
    knob(
      `fastly:${id}`,
      'default_ttl',
      (turn) => 3600 + turn,
      (default_ttl) => account.change(id, { settings: { default_ttl } }),
    ),
  ]);
  const turnOff = (isOff: boolean): void => {
    if (!isOff) account.activate(switched, 1);
    else if (account.activeVersion(switched) !== null) account.deactivate(switched);
  };
  return {
    resources: [
      ...resources,
      serviceResource(account, flagged, { name: flagged }),
      dictionaryItemsResource(account, flagged, 'flags', { manage: true }),
    ],
    knobs: [
      ...versioned,
      knob(`fastly:${switched}`, 'fastly/service-deactivated', Boolean, turnOff),
      knob(`fastly:${flagged}`, 'items > beta', String, (beta) => account.putItems(flagged, 'flags', { beta })),
    ],
  };
}

function akamaiKnobs(account: AkamaiAccount): Part {
  const resources = createProperties(account, 3, 2);
  const ids = resources
    .filter(({ type }) => type === 'akamai_property')
    .map(({ instances }) => String(instances[0]?.attributes.id));
  const optionsIn = (root: Parameters<typeof findRule>[0]): Record<string, unknown> =>
    findBehavior(findRule(root, 'Static content', 'Images'), 'caching').options;
  const usual = String(optionsIn(siteTree()).ttl);
  const knobs = ids.map((id) =>
    knob(
      `akamai:${id}`,
      'caching > ttl',
      (turn) => (turn ? `${turn}s` : usual),
      (ttl) => account.change(id, { rules: (root) => void Object.assign(optionsIn(root), { ttl }) }),
    ),
  );
  return { resources, knobs };
}

function azureKnobs(account: AzureAccount): Part {
  const ids = account.createProfile({
    name: 'portal',
    originGroups: { app: { origins: { blue: { hostName: 'blue.example.net', weight: 500, httpPort: 80 } } } },
    endpoints: { main: { site: { originGroup: 'app' } } },
  });
  const [service, origin] = [`azure:${ids.id.toLowerCase()}`, ids.origin('app', 'blue')];
  return {
    resources: profileResources(account, ids.id),
    knobs: [
      knob(
        service,
        'weight',
        (turn) => 500 + turn,
        (weight) => account.update(origin, { weight }),
      ),
      knob(
        service,
        'http_port',
        (turn) => 80 + turn,
        (httpPort) => account.update(origin, { httpPort }),
      ),
    ],
  };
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
