import type { Account } from '../akamai/console/account.ts';
import type { Edit } from '../akamai/console/declarations.ts';
import { NETWORKS } from '../akamai/model.ts';
import {
  activationResource,
  cpCodeResource,
  edgeHostnameResource,
  includeActivationResource,
  includeResource,
  propertyResource,
} from '../akamai/terraform.ts';
import {
  behavior,
  caching,
  cpCode,
  defaultRule,
  findBehavior,
  findRule,
  origin,
  pathIs,
  responseHeader,
  rule,
  siteTree,
} from '../akamai/trees.ts';
import type { Clock } from '../clock.ts';
import { DAY, type ScriptEntry } from './script.ts';
import { StateFile } from './state-file.ts';

const REGIONS = ['eu', 'us', 'ap'] as const;
const INCLUDE = 'streams-shared';
const CONTACT = ['streaming-oncall@example.com'];

export type Region = (typeof REGIONS)[number];

const propertyName = (region: Region): string => `streams-${region}`;
const hostname = (region: Region): string => `${region}.streams.example.com`;
const edgeHostname = (region: Region): string => `${hostname(region)}.edgekey.net`;
const cpCodeName = (region: Region): string => `Streams ${region.toUpperCase()}`;

/** What every region has been through since it was created. */
const RELEASES: readonly (Edit & { readonly daysAgo: number })[] = [
  {
    daysAgo: 34,
    note: 'Cache artwork for longer',
    rules: (tree) => {
      findBehavior(findRule(tree, 'Static content', 'Images'), 'caching').options.ttl = '14d';
    },
  },
  {
    daysAgo: 6,
    note: 'Let players read timings',
    rules: (tree) => findRule(tree, 'Streaming').behaviors.push(responseHeader('Timing-Allow-Origin', '*')),
  },
];

/** The video site on Akamai: a Terraform module per region, and the pipeline that applies it. */
export class Streams {
  readonly state: StateFile;
  readonly account: Account;
  readonly #pipeline: Account;

  constructor(account: Account, clock: Clock) {
    this.state = new StateFile('streams.tfstate', '2b9e64d7-51c3-4a8f-b06d-e37f18a4c5d9', clock);
    this.account = account;
    this.#pipeline = account.as('terraform-ci');
  }

  idOf(region: Region): string {
    return this.account.idOf(propertyName(region));
  }

  /** How the account came to be, counted back from the moment the world is created. */
  history(): ScriptEntry[] {
    return [
      { minutesAgo: 210 * DAY + 95, play: () => this.#createUnmanaged() },
      { minutesAgo: 91 * DAY + 200, play: () => this.#createInclude() },
      ...REGIONS.flatMap((region, index) => [
        { minutesAgo: 90 * DAY - index * 35, play: () => this.#create(region) },
        ...RELEASES.map(({ daysAgo, ...edit }) => ({
          minutesAgo: daysAgo * DAY - index * 35,
          play: () => this.#release(region, edit),
        })),
      ]),
    ];
  }

  #createUnmanaged(): void {
    const marco = this.account.as('marco');
    marco.createEdgeHostname('press.example.com.edgekey.net');
    const behaviors = [origin('press-origin.example.com'), cpCode(marco.createCpCode('Press kit')), caching('1h')];
    marco.createProperty({ name: 'press-kit', hostnames: ['press.example.com'], rules: defaultRule({ behaviors }) });
  }

  #createInclude(): void {
    const account = this.#pipeline;
    const rules = defaultRule({
      behaviors: [behavior('removeVary', { enabled: true })],
      children: [
        rule('Crawler files', { criteria: [pathIs('/robots.txt', '/sitemap.xml')], behaviors: [caching('6h')] }),
      ],
    });
    const id = account.createInclude({ name: INCLUDE, rules });
    this.state.record(id, [
      includeResource(account, id, { name: 'shared' }),
      ...NETWORKS.map((network) =>
        includeActivationResource(account, id, network, { name: network.toLowerCase(), contact: CONTACT }),
      ),
    ]);
  }

  #create(region: Region): void {
    const account = this.#pipeline;
    account.createEdgeHostname(edgeHostname(region));
    const rules = siteTree({
      origin: `origin-${region}.example.com`,
      cpCode: account.createCpCode(cpCodeName(region)),
      include: account.idOf(INCLUDE),
      withWarning: true,
    });
    account.createProperty({ name: propertyName(region), hostnames: [hostname(region)], rules, note: 'First release' });
    this.#record(region);
  }

  #release(region: Region, edit: Edit): void {
    this.#pipeline.change(this.idOf(region), edit);
    this.#record(region);
  }

  /** As an apply leaves it: the property's own network versions are one release behind. */
  #record(region: Region): void {
    const { account } = this;
    const id = this.idOf(region);
    const placement = { module: `module.property["${region}"]`, name: 'this' };
    this.state.record(id, [
      cpCodeResource(account, account.idOf(cpCodeName(region)), placement),
      edgeHostnameResource(account, account.idOf(edgeHostname(region)), placement),
      propertyResource(account, id, { ...placement, lagging: true }),
      ...NETWORKS.map((network) =>
        activationResource(account, id, network, { ...placement, name: network.toLowerCase(), contact: CONTACT }),
      ),
    ]);
  }
}
