import type { Check } from '../../../core/check.ts';
import { once } from '../../../core/collections.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { outageReport } from '../../../core/diff/outage.ts';
import { reportOn, type ServiceIdentity, type ServiceReport, unknownService } from '../../../core/diff/report.ts';
import { explain, fallBackOn } from '../../../core/failure.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import { type Clock, MINUTE } from '../../../core/time/clock.ts';
import type { Priority } from '../../../http/budget.ts';
import type { Gateway } from '../../../http/gateway.ts';
import { stepRunner } from '../../kit/write/ops.ts';
import type {
  Account,
  AccountScan,
  Archive,
  Assessment,
  ManagedService,
  Records,
  ServingCheck,
  StepRunner,
  Versions,
} from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { type Assessing, assessService, type Context, type LiveService } from '../compare/assess.ts';
import { compareVersionless } from '../compare/versionless.ts';
import { outageFindings } from '../findings/outage.ts';
import { pastVersions } from '../history/past-versions.ts';
import { Chronicle } from '../history/records.ts';
import { describe, isService, platformOf } from '../kinds/index.ts';
import type { Read } from '../repair/index.ts';
import { opsFor } from '../repair/ops.ts';
import { diagnose } from './diagnose.ts';
import { findLastServed, lastServedByTimestamps } from './last-served.ts';
import { ListWeight } from './list-weight.ts';
import { type Find, inventoryOf, type Listing, listServices } from './listing.ts';
import { LockedVersions } from './locked-versions.ts';
import { IN_TURNS_NOTE, Rota } from './rota.ts';
import { UnmanagedLists } from './unmanaged.ts';
import { VersionReader } from './version-reader.ts';
import { activeVersion, isServing, lastChange, listingStamp, recordedBy } from './versions.ts';

/** For this long after a change, a read may still show what was there before it. */
const STALE_READ_MS = MINUTE;

export class FastlyAccount implements Account {
  readonly versions: Versions;
  readonly #gateway: Gateway;
  readonly #clock: Clock;
  readonly #mask: Mask;
  readonly #locked: LockedVersions;
  readonly #chronicle: Chronicle;
  readonly #rota: Rota;
  readonly #weight = new ListWeight();
  readonly #unmanaged: UnmanagedLists;
  readonly #memory = new Map<string, LiveService & { changeSeenAt: number }>();

  constructor(gateway: Gateway, clock: Clock, mask: Mask, archive?: Archive) {
    this.#gateway = gateway;
    this.#clock = clock;
    this.#mask = mask;
    this.#locked = new LockedVersions(archive);
    this.#chronicle = new Chronicle(clock, archive);
    this.#rota = new Rota(clock);
    this.#unmanaged = new UnmanagedLists(clock);
    this.versions = pastVersions(
      (service, platform, priority) => this.#context(priority).versionsOf(service, platform),
      mask,
    );
  }

  scan(managed: readonly ManagedService[], priority: Priority): AccountScan {
    if (priority === 'watch') this.#rota.plan();
    else this.#rota.forgetAll();
    const client = new FastlyClient(this.#gateway.servingReader(priority));
    const listing = once(() => this.#list(client, managed));
    const find: Find = async (id) => (await listing()).find(id);
    const context = this.#withAdditions(this.#context(priority, { takesTurns: true }), managed, priority !== 'watch');
    return {
      // Versionless data is read in turns, which keep within the budget by themselves.
      quietCalls: Math.ceil(managed.length / this.#weight.pageSize),
      leastIntervalMs: this.#weight.leastIntervalMs,
      list: async () => inventoryOf(await listing()),
      checkServing: (service) => this.#checkServing(service, find),
      assess: (service) => this.#assess(service, find, context),
    };
  }

  assess(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment> {
    // Someone who asks for one service again doubts what is shown, so nothing remembered is used.
    const isAfresh = priority === 'refresh';
    return this.#assessOne(service, priority, fleet, { isAfresh, listsAgain: isAfresh });
  }

  /** The lists that serve the whole account are spared: what they leave out is no bad news. */
  reread(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment> {
    return this.#assessOne(service, priority, fleet);
  }

  async records(service: ManagedService, since: number, priority: Priority): Promise<Records> {
    if (!isService(service.id, service.resources)) return { events: [], versions: [], notes: [] };
    return this.#chronicle.records(service, since, this.#context(priority).client);
  }

  diagnose(services: readonly ManagedService[]): Promise<Check[]> {
    return diagnose(this.#context('refresh').client, services, this.#clock.now());
  }

  async writeBlocker(): Promise<string | undefined> {
    const token = await new FastlyClient(this.#gateway.writer()).token().catch(fallBackOn(undefined));
    if (!token || token.scope.split(' ').includes('global')) return undefined;
    return 'The Fastly token may only read. Set DRIFTLINE_FASTLY_REPAIR_KEY, or the connection’s repair_token, to a token with the scope global, and restart.';
  }

  stepRunner(unmask: Unmask): StepRunner {
    return stepRunner(opsFor({ writer: this.#gateway.writer(), mask: this.#mask, unmask }));
  }

  #list(client: FastlyClient, managed: readonly ManagedService[]): Promise<Listing> {
    return listServices(client, managed, (id) => this.#memory.has(id), this.#weight);
  }

  #withAdditions(context: Context, fleet: readonly ManagedService[], isAfresh: boolean): Assessing {
    return { ...context, additionsTo: this.#unmanaged.look({ ...context, fleet, isAfresh }) };
  }

  #context(priority: Priority, { isAfresh = false, takesTurns = false } = {}): Context {
    const reader = this.#gateway.reader(priority);
    const client = new FastlyClient(reader);
    const inTurn = this.#rota.through(reader, takesTurns);
    const mask = this.#mask;
    return {
      client,
      mask,
      inTurn,
      // A domain that is taken off its service is an outage, so their list takes no turns.
      domains: once(() => client.domains()),
      versionsOf: ({ id, resources }, platform) => {
        const shelf = this.#locked.shelf(id, platform, resources.find(platformOf));
        return new VersionReader({ client, mask, service: id, platform, shelf, isAfresh });
      },
    };
  }

  #assessOne(
    service: ManagedService,
    priority: Priority,
    fleet: readonly ManagedService[],
    { isAfresh = true, listsAgain = false } = {},
  ): Promise<Assessment> {
    if (isAfresh) this.#locked.forget(service.id);
    const context = this.#context(priority, { isAfresh });
    const { client } = context;
    const all = [service, ...fleet.filter(({ id }) => id !== service.id)];
    const find: Find = async (id) => (await client.service(id)) ?? (await this.#list(client, all)).find(id);
    return this.#assess(service, find, this.#withAdditions(context, all, listsAgain));
  }

  async #checkServing(service: ManagedService, find: Find): Promise<ServingCheck> {
    const { id, resources } = service;
    if (!isService(id, resources)) return {};
    try {
      const found = await find(id);
      if (!found || found.deleted_at) return { report: deleted(service, found !== undefined) };
      const live = this.#newerThan(found)?.live ?? found;
      const stamp = listingStamp(live);
      if (isServing(live)) return { stamp };
      const main = resources.find(platformOf);
      const recorded = recordedBy(main);
      const findings = outageFindings(live, recorded, lastServedByTimestamps(live, recorded));
      const raised = findings.map((finding) => ({ ...finding, resource: (main ?? resources[0])?.key ?? '' }));
      return { stamp, report: outageReport(identityOf(service, live.name), resources, 'no', raised) };
    } catch (error) {
      return { report: unknownService(identityOf(service), resources, explain(error)) };
    }
  }

  async #assess(service: ManagedService, find: Find, context: Assessing): Promise<Assessment> {
    const assessment = await this.#compare(service, find, context);
    const { resources, notes } = assessment.report;
    for (const { key, status } of resources) if (status !== 'in-sync') this.#rota.doubt(key);
    if (resources.some(({ key }) => this.#rota.takesTurns(key))) notes.push(IN_TURNS_NOTE);
    return assessment;
  }

  async #compare(service: ManagedService, find: Find, context: Assessing): Promise<Assessment> {
    const { id, resources } = service;
    const unknown = (reason: string): ServiceReport => unknownService(identityOf(service), resources, reason);
    if (!isService(id, resources)) {
      const reports = await Promise.all(
        resources.map((resource) => compareVersionless(resource, { ...context, service: id, siblings: resources })),
      );
      return {
        report: { ...unknown(''), serving: 'not-applicable', resources: reports },
        live: { client: context.client, mask: context.mask, service } satisfies Read,
      };
    }
    try {
      const found = await find(id);
      if (found && !found.deleted_at) {
        const known = await this.#recall(found, service, context);
        return {
          ...(await assessService(service, known, context)),
          historyStamp: this.#chronicle.stamp(id, known.stamp),
        };
      }
      return {
        report: deleted(service, found !== undefined),
        historyStamp: found && this.#chronicle.stamp(id, listingStamp(found)),
      };
    } catch (error) {
      return { report: unknown(explain(error)) };
    }
  }

  /** What is remembered, if the read is older. One stale read after a repair would report the outage again. */
  #newerThan(read: Service): LiveService | undefined {
    const before = this.#memory.get(read.id);
    const isRecent = before && this.#clock.now() - before.changeSeenAt < STALE_READ_MS;
    return isRecent && lastChange(read) < lastChange(before.live) ? before : undefined;
  }

  /** Joins a fresh read with what is remembered of the service. */
  async #recall(read: Service, { resources }: ManagedService, { client }: Context): Promise<LiveService> {
    const newer = this.#newerThan(read);
    if (newer) return newer;

    const now = this.#clock.now();
    const before = this.#memory.get(read.id);
    const age = before ? lastChange(read) - lastChange(before.live) : 1;
    const isOff = activeVersion(read) === undefined;
    const settled = age === 0 && before?.lastServed?.isFromEvents ? before.lastServed : undefined;
    const lastServed = isOff
      ? (settled ?? (await findLastServed(client, read, recordedBy(resources.find(platformOf)))))
      : undefined;
    const known = {
      live: read,
      stamp: listingStamp(read),
      lastServed,
      changeSeenAt: before && age === 0 ? before.changeSeenAt : now,
    };
    this.#memory.set(read.id, known);
    return known;
  }
}

function identityOf(service: ManagedService, liveName?: string): ServiceIdentity {
  return { provider: 'fastly', id: service.id, ...describe(service, liveName) };
}

function deleted(service: ManagedService, isCertain: boolean): ServiceReport {
  const { resources } = service;
  const explanation = isCertain
    ? 'it was deleted from Fastly. Nothing is served.'
    : 'this Fastly account has no service with its id. It was deleted, unless it belongs to another account.';
  const owner = resources.find(platformOf) ?? resources[0];
  const reports = resources.map((resource) =>
    reportOn(resource, {
      status: 'missing',
      findings: resource === owner ? [missingFinding('service', 'critical', explanation)] : [],
    }),
  );
  return { ...unknownService(identityOf(service), [], ''), serving: 'no', resources: reports };
}
