import type { Account } from '../akamai/console/account.ts';
import type { Edit } from '../akamai/console/declarations.ts';
import { NETWORKS } from '../akamai/model.ts';
import { activationResource, propertyResource } from '../akamai/terraform.ts';
import {
  behavior,
  caching,
  cpCode,
  defaultRule,
  extensionIs,
  findBehavior,
  findRule,
  origin,
  type Rule,
  removeRule,
  responseHeader,
  rule,
} from '../akamai/trees.ts';
import type { Clock } from '../clock.ts';
import { about, at, DAY, days, decided, type ScriptEntry } from './script.ts';
import { StateFile } from './state-file.ts';

const CONTACT = ['media-oncall@example.com'];

const PROPERTIES = {
  artwork: { host: 'artwork', ageInDays: 330, files: ['avif', 'jpg', 'webp'], ttl: '30d', state: 'prod' },
  trailers: { host: 'trailers', ageInDays: 270, files: ['mp4', 'webm'], ttl: '7d', state: 'prod' },
  podcasts: { host: 'podcasts', ageInDays: 205, files: ['m4a', 'mp3'], ttl: '14d', state: 'prod' },
  subtitles: { host: 'subtitles', ageInDays: 160, files: ['ttml', 'vtt'], ttl: '1d', state: 'prod' },
  'live-events': { host: 'live', ageInDays: 75, files: ['m4s', 'ts'], ttl: '10m', state: 'prod' },
  'live-events-staging': { host: 'live.staging', ageInDays: 82, files: ['m4s', 'ts'], ttl: '10m', state: 'staging' },
} as const;

type Name = keyof typeof PROPERTIES;

/** The smaller properties on Akamai, all from one Terraform module. */
export class Media {
  readonly states: Readonly<Record<'prod' | 'staging', StateFile>>;
  readonly #account: Account;
  readonly #pipeline: Account;

  constructor(account: Account, clock: Clock) {
    this.states = {
      prod: new StateFile('media.tfstate', '71d0c5e8-3a94-4b27-9e6f-c08b2d41a7f3', clock),
      staging: new StateFile('staging-media.tfstate', 'e5a3190c-84bd-4c61-b7f2-3d96a0c58e14', clock),
    };
    this.#account = account;
    this.#pipeline = account.as('terraform-ci');
  }

  /** How the account came to be, counted back from the moment the world is created. */
  history(): ScriptEntry[] {
    return (Object.keys(PROPERTIES) as Name[]).map((name, index) => ({
      minutesAgo: PROPERTIES[name].ageInDays * DAY + index * 71,
      play: () => this.#create(name),
    }));
  }

  /** One change that Driftline repairs, one that its author takes back, and an apply. */
  story(): ScriptEntry[] {
    const reason = 'The partner has fixed their player, and the headers are needed.';
    const withoutHeaders = { note: 'Try without headers', rules: (tree: Rule) => void removeRule(tree, 'Headers') };
    return [
      ...this.#about('trailers', (id) => [
        at(days(23, 4), 25, () => this.#account.as('marco').change(id, withoutHeaders)),
        decided(days(20, 22), 50, { kind: 'repair', offer: 'activate-good', by: 'Priya', reason }),
      ]),
      ...this.#about('podcasts', (id) => [
        at(days(13, 6), 15, () => this.#account.as('dana').change(id, cachedFor('5m', 'Replace a wrong trailer'))),
        at(days(9, 23), 40, () => {
          for (const network of NETWORKS) this.#account.as('dana').activate(id, 1, network);
        }),
      ]),
      ...this.#about('live-events', (id) => [
        at(days(4, 3), 30, () => {
          this.#pipeline.change(id, cachedFor('30m', 'Allow a longer rewind'));
          this.#record('live-events');
        }),
      ]),
    ];
  }

  #about(name: Name, entries: (id: string) => ScriptEntry[]): ScriptEntry[] {
    const id = this.#account.idOf(name);
    return about('akamai', id, entries(id));
  }

  #create(name: Name): void {
    const account = this.#pipeline;
    const { host, files, ttl } = PROPERTIES[name];
    const hostname = `${host}.example.com`;
    account.createEdgeHostname(`${hostname}.edgekey.net`);
    const rules = defaultRule({
      behaviors: [origin(`origin.${hostname}`), cpCode(account.createCpCode(`Media ${name}`)), caching('1m')],
      children: [
        rule('Files', {
          criteria: [extensionIs(...files)],
          behaviors: [caching(ttl), behavior('tieredDistribution', { enabled: true })],
        }),
        rule('Headers', { behaviors: [responseHeader('Access-Control-Allow-Origin', '*')] }),
      ],
    });
    account.createProperty({ name, hostnames: [hostname], rules, note: 'First release' });
    this.#record(name);
  }

  #record(name: Name): void {
    const account = this.#pipeline;
    const id = account.idOf(name);
    const placement = { module: `module.media["${name}"]`, name: 'this' };
    this.states[PROPERTIES[name].state].record(id, [
      propertyResource(account, id, placement),
      ...NETWORKS.map((network) =>
        activationResource(account, id, network, { ...placement, name: network.toLowerCase(), contact: CONTACT }),
      ),
    ]);
  }
}

function cachedFor(ttl: string, note: string): Edit {
  return {
    note,
    rules: (tree) => {
      findBehavior(findRule(tree, 'Files'), 'caching').options.ttl = ttl;
    },
  };
}
