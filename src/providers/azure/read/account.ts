import type { Check } from '../../../core/check.ts';
import { oncePer, unique } from '../../../core/collections.ts';
import { type Unmanaged, unknownService } from '../../../core/diff/report.ts';
import { explain, Failure } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import { count } from '../../../core/text/words.ts';
import type { Clock } from '../../../core/time/clock.ts';
import { own } from '../../../core/value/json.ts';
import type { Priority } from '../../../http/budget.ts';
import { type Endpoint, Gateway } from '../../../http/gateway.ts';
import { tolerate } from '../../../http/refusal.ts';
import { EmptyAnswers } from '../../kit/empty-answers.ts';
import { stepRunner } from '../../kit/write/ops.ts';
import type {
  Account,
  AccountScan,
  Assessment,
  ManagedService,
  Records,
  StepRunner,
  Surroundings,
} from '../../provider.ts';
import { LOG_REACH_MS, READ_ACTIVITY } from '../api/activity-log.ts';
import { ArmClient } from '../api/client.ts';
import type { ArmObject } from '../api/schemas.ts';
import { type Assessing, assess } from '../compare/assess.ts';
import { dig } from '../fields/places.ts';
import { readFirewalls } from '../findings/firewalls.ts';
import { editsIn } from '../history/records.ts';
import { HistoryStamps } from '../history/stamps.ts';
import { isSameText, subscriptionOf, titleOf } from '../ids.ts';
import { declaredIn, describe, rootIn } from '../kinds/declared.ts';
import { isClassic } from '../kinds/index.ts';
import { opsFor } from '../repair/ops.ts';
import { callsToRead, type Reading, readLive } from './live.ts';
import { RuleSetOrders } from './rule-set-orders.ts';
import { checkServing, routingReadOnce } from './serving.ts';

const NO_LOG = `Who changed what is unknown, because this identity may not read the Activity Log. It needs ${READ_ACTIVITY}, which the Reader role has.`;

const SOVEREIGN_PORTALS = {
  'https://management.usgovcloudapi.net': 'https://portal.azure.us',
  'https://management.chinacloudapi.cn': 'https://portal.azure.cn',
};

export class AzureAccount implements Account {
  readonly #gateway: Gateway;
  readonly #origin: string;
  readonly #clock: Clock;
  readonly #mask: Mask;
  readonly #orders: RuleSetOrders;
  readonly #emptyAnswers = new EmptyAnswers();
  readonly #stamps = new HistoryStamps();
  /** Remembered, so that a profile that leaves its state is still listed. */
  readonly #subscriptions = new Set<string>();

  constructor(endpoint: Endpoint, { transport, mask, archive }: Surroundings) {
    this.#gateway = new Gateway(endpoint, transport);
    this.#origin = new URL(endpoint.baseUrl).origin;
    this.#clock = transport.clock;
    this.#mask = mask;
    this.#orders = new RuleSetOrders(archive);
  }

  scan(services: readonly ManagedService[], priority: Priority): AccountScan {
    const serving = new ArmClient(this.#gateway.servingReader(priority), this.#origin, this.#emptyAnswers);
    const client = routingReadOnce(serving, this.#client(priority));
    for (const root of services.flatMap((service) => rootIn(service) ?? []))
      if (root.kind === 'profile') this.#subscriptions.add(subscriptionOf(root));
    const profilesIn = oncePer(String, (subscription: string) => serving.profiles(subscription).catch(explain));

    // A list leaves out what the identity may not read, so a profile that is not in it is asked for by name.
    const listed = async (service: ManagedService): Promise<ArmObject | undefined> => {
      const root = rootIn(service);
      const profiles = root?.kind === 'profile' ? await profilesIn(subscriptionOf(root)) : [];
      return typeof profiles === 'string' ? undefined : profiles.find(({ id }) => isSameText(id, service.id));
    };
    return {
      quietCalls: services.reduce((sum, service) => sum + callsToRead(declaredIn(service)), this.#subscriptions.size),
      list: async () => {
        const listings = await Promise.all([...this.#subscriptions].map((one) => profilesIn(one)));
        const profiles = listings.flatMap((listing) => (typeof listing === 'string' ? [] : listing));
        return {
          inventory: profiles.filter((profile) => profile.id && !isClassic(profile)).map(inventoryItem),
          fault:
            listings.find((listing) => typeof listing === 'string') ??
            (await whyNoneReached(services, profiles, client)),
        };
      },
      checkServing: async (service) => checkServing(service, { client, mask: this.#mask }, await listed(service)),
      assess: async (service) =>
        assessmentOf(service, await this.#read(service, client, await listed(service)), services),
    };
  }

  async assess(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment> {
    return assessmentOf(service, await this.#read(service, this.#client(priority)), fleet);
  }

  async records(service: ManagedService, since: number, priority: Priority): Promise<Records> {
    const root = rootIn(service);
    if (!root) throw new Failure('Its id is not a Front Door id.');
    const now = this.#clock.now();
    const from = Math.min(Math.max(since, now - LOG_REACH_MS), now);
    const log = await this.#client(priority).activity(root, from, now).catch(tolerate(403));
    const reorders = (await this.#orders.events(service.id)).filter(({ at }) => at >= since);
    return {
      events: [...editsIn(log?.rows ?? [], root, service), ...reorders].sort((a, b) => a.at - b.at),
      versions: [],
      notes: log ? noteOnUnread(log.unread) : [NO_LOG],
    };
  }

  async diagnose(services: readonly ManagedService[]): Promise<Check[]> {
    const client = this.#client('refresh');
    const roots = services.flatMap((service) => rootIn(service) ?? []);
    if (roots.length === 0)
      return [{ status: 'ok', message: 'No state uses Front Door, so the credentials were not tried.' }];
    const outcomes = await Promise.all(
      roots.map((root) => client.get(root).then((found) => (found ? [] : `Azure has no ${titleOf(root)}.`), explain)),
    );
    const problems = outcomes.flat();
    if (problems.length === roots.length) throw new Failure(problems[0]);
    return [
      { status: 'ok', message: `The credentials work, and reach ${count(roots.length - problems.length, 'service')}.` },
      ...unique(problems).map((message): Check => ({ status: 'failed', message })),
    ];
  }

  /** Locks, policies and deny assignments all have a say, so only a write can tell. */
  async writeBlocker(): Promise<undefined> {}

  stepRunner(unmask: Unmask): StepRunner {
    const writer = this.#gateway.writer();
    return stepRunner(opsFor({ writer, mask: this.#mask, unmask }, new ArmClient(writer, this.#origin), this.#clock));
  }

  #client(priority: Priority): ArmClient {
    return new ArmClient(this.#gateway.reader(priority), this.#origin, this.#emptyAnswers);
  }

  async #read(service: ManagedService, client: Reading['client'], listed?: ArmObject): Promise<Assessing | undefined> {
    const root = rootIn(service);
    if (!root) return undefined;
    const [declared, mask] = [declaredIn(service), this.#mask];
    const live = await readLive(root, { client, declared, mask }, listed);
    const firewalls = await readFirewalls({ declared, live }, client);
    const portal = own(SOVEREIGN_PORTALS, this.#origin) ?? 'https://portal.azure.com';
    const now = this.#clock.now();
    const reorders = await this.#orders.observe(service.id, { declared, live }, now);
    const historyStamp = this.#stamps.stamp(service.id, live, now);
    return { root, declared, live, firewalls, mask, reorders, historyStamp, portal };
  }
}

/** An identity with no role here gets an empty list and no error, so only asking by name shows that it is wrong. */
async function whyNoneReached(
  services: readonly ManagedService[],
  listed: readonly ArmObject[],
  client: Reading['client'],
): Promise<string | undefined> {
  const keys = new Set(listed.map(({ id }) => id.toLowerCase()));
  const roots = services.flatMap((service) => rootIn(service) ?? []);
  if (roots.some(({ key }) => keys.has(key))) return undefined;
  let fault: string | undefined;
  for (const root of roots) {
    const refusal = await client.get(root).then(() => undefined, explain);
    if (!refusal) return undefined;
    fault ??= refusal;
  }
  return fault;
}

function noteOnUnread(rows: number): string[] {
  if (rows === 0) return [];
  return [
    `Driftline does not understand ${count(rows, 'row')} of the Activity Log, so a change or its author may be missing.`,
  ];
}

function assessmentOf(
  service: ManagedService,
  reading: Assessing | undefined,
  fleet: readonly ManagedService[],
): Assessment {
  if (reading) return assess(service, reading, fleet);
  const { id, resources } = service;
  const reason = resources[0]?.fault ?? 'Its id is not a Front Door id.';
  return { report: unknownService({ provider: 'azure', id, ...describe(service) }, resources, reason) };
}

function inventoryItem({ id, name = id, properties }: ArmObject): Unmanaged {
  return {
    provider: 'azure',
    id: id.toLowerCase(),
    fullId: id,
    name,
    // Only its routes could tell that it serves, and those are not read.
    serving: dig(properties, ['resourceState']) === 'Disabled' ? 'no' : 'unknown',
  };
}
