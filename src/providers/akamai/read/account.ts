import type { Check } from '../../../core/check.ts';
import { oncePer } from '../../../core/collections.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { NOT_COMPARED_YET } from '../../../core/diff/outage.ts';
import { reportOn, type ServiceReport, unknownService } from '../../../core/diff/report.ts';
import { explain, Failure, fallBackOn } from '../../../core/failure.ts';
import { type Mask, unionOfPaths } from '../../../core/secrets/mask.ts';
import type { Unmask } from '../../../core/secrets/secrets.ts';
import { count } from '../../../core/text/words.ts';
import type { Clock } from '../../../core/time/clock.ts';
import { keysAt } from '../../../core/value/value.ts';
import type { Priority } from '../../../http/budget.ts';
import type { Gateway } from '../../../http/gateway.ts';
import { NotUnderstood } from '../../../http/parse-answer.ts';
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
  Surroundings,
  Versions,
} from '../../provider.ts';
import { AkamaiClient, type AssetRef, kindOf } from '../api/client.ts';
import type { Asset } from '../api/schemas.ts';
import { type Assessing, assessAsset } from '../compare/assess.ts';
import { namesInclude } from '../compare/content.ts';
import { comparePart, isBucket, isPart, refOf } from '../compare/parts.ts';
import { outageOf } from '../findings/outage.ts';
import { akamaiVersions } from '../history/past-versions.ts';
import { recordsOf } from '../history/records.ts';
import { identityOf, mainOf } from '../kinds/index.ts';
import { NO_ASSET } from '../repair/index.ts';
import { opsFor } from '../repair/ops.ts';
import { type Context, type Expectations, type LiveAsset, readAsset, stampOf } from './asset-reader.ts';
import { Listing } from './listing.ts';
import { Memory, RECHECK_CALLS } from './memory.ts';
import { accountConfirmer, type ConfirmAccount, contractsOf } from './own-account.ts';

/** Finds a property or include. Undefined means that Akamai says it does not exist. */
type Find = (ref: AssetRef) => Promise<Asset | undefined>;

export class AkamaiAccount implements Account {
  readonly versions: Versions;
  readonly #gateway: Gateway;
  readonly #clock: Clock;
  readonly #mask: Mask;
  readonly #lostShare: number;
  readonly #memory: Memory;
  readonly #archive?: Archive;
  /** As each was last found, so that comparing its versions takes no call for it. */
  readonly #assets = new Map<string, Asset | undefined>();

  constructor(gateway: Gateway, { transport: { clock }, mask, archive }: Surroundings, lostShare: number) {
    this.#gateway = gateway;
    this.#clock = clock;
    this.#mask = mask;
    this.#lostShare = lostShare;
    this.#memory = new Memory(clock);
    this.#archive = archive;
    this.versions = akamaiVersions(
      (service, priority) => this.#live(service, priority, this.#assets.get(service.id)),
      mask,
    );
  }

  /** A quiet scan lists each group that holds a managed property, and reads little else. */
  scan(services: readonly ManagedService[], priority: Priority): AccountScan {
    const client = new AkamaiClient(this.#gateway.reader(priority));
    const serving = new AkamaiClient(this.#gateway.servingReader(priority));
    this.#memory.age();
    const listing = new Listing(serving, services.filter(isAsset).map(refTo));
    const buckets = services.flatMap(({ resources }) => resources.filter(isBucket));
    for (const { key } of buckets) this.#memory.forget(key);
    const find: Find = oncePer(({ id }) => id, listing.find);
    const confirmAccount = accountConfirmer(serving, services);
    return {
      quietCalls: listing.groupCount + buckets.length + RECHECK_CALLS,
      list: () => listing.inventory(client, this.#memory, contractsOf(services)),
      checkServing: (service) => this.#checkServing(service, find, confirmAccount, this.#context(serving, false)),
      assess: this.#assessor(services, client, find, { isUrgent: false }),
    };
  }

  assess(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment> {
    // Someone who asks for one property again doubts what is shown, so nothing remembered is used.
    return this.#assessOne(service, priority, fleet, priority === 'refresh');
  }

  reread(service: ManagedService, priority: Priority, fleet: readonly ManagedService[]): Promise<Assessment> {
    return this.#assessOne(service, priority, fleet, true);
  }

  async records(service: ManagedService, since: number, priority: Priority): Promise<Records> {
    if (!isAsset(service)) return { events: [], versions: [], notes: ['Akamai keeps no versions of it.'] };
    return recordsOf(await this.#live(service, priority), since);
  }

  async diagnose(services: readonly ManagedService[]): Promise<Check[]> {
    const places = await new AkamaiClient(this.#gateway.reader('refresh')).places();
    const groups = new Set(places.map(({ groupId }) => groupId));
    const unseen = new Set(
      services.flatMap((service) => refTo(service).groupId ?? []).filter((groupId) => groupId && !groups.has(groupId)),
    );
    const checks: Check[] = [
      { status: 'ok', message: `The credentials work, and reach ${count(groups.size, 'group')}.` },
    ];
    if (unseen.size === 0) return checks;
    return [
      ...checks,
      {
        status: 'failed',
        message: `They do not reach group ${[...unseen].join(', ')}, which a state uses. Check the API client's groups and the account switch key.`,
      },
    ];
  }

  /** The API does not say what a client may write, so this only shows that the repairs' credentials are accepted. */
  async writeBlocker(): Promise<string | undefined> {
    const answer = await this.#gateway.writer().get(['groups']).catch(fallBackOn(undefined));
    return answer?.status === 401
      ? "Akamai refuses the repairs' credentials (HTTP 401). Check the section that `repair_section` names."
      : undefined;
  }

  stepRunner(unmask: Unmask): StepRunner {
    return stepRunner(opsFor({ writer: this.#gateway.writer(), mask: this.#mask, unmask }));
  }

  #assessOne(
    service: ManagedService,
    priority: Priority,
    fleet: readonly ManagedService[],
    isAfresh: boolean,
  ): Promise<Assessment> {
    const client = new AkamaiClient(this.#gateway.reader(priority));
    return this.#assessor(fleet, client, (ref) => client.asset(ref), { isUrgent: true, isAfresh })(service);
  }

  async #checkServing(
    service: ManagedService,
    find: Find,
    confirmAccount: ConfirmAccount,
    context: Context,
  ): Promise<ServingCheck> {
    if (!isAsset(service) || kindOf(service.id) !== 'properties') return {};
    try {
      const asset = await find(refTo(service));
      if (!asset) return await confirmAccount(service).then(() => ({ report: deleted(service) }));
      return { stamp: stampOf(asset), ...(await outageOf(service, asset, context)) };
    } catch (error) {
      return { report: unknownService(identityOf(service), service.resources, explain(error)) };
    }
  }

  async #live(service: ManagedService, priority: Priority, known?: Asset): Promise<LiveAsset> {
    if (!isAsset(service)) throw new Failure('Only properties and includes have versions.');
    const client = new AkamaiClient(this.#gateway.reader(priority));
    const asset = known ?? (await this.#noting((ref) => client.asset(ref))(refTo(service)));
    if (!asset) throw new Failure('Akamai no longer has it, and its versions went with it.');
    return readAsset(asset, expectationsOf(service), this.#context(client, false));
  }

  #noting(find: Find): Find {
    return async (ref) => {
      const asset = await find(ref);
      this.#assets.set(ref.id, asset);
      return asset;
    };
  }

  #context(client: AkamaiClient, isUrgent: boolean): Context {
    return { client, memory: this.#memory, archive: this.#archive, mask: this.#mask, now: this.#clock.now(), isUrgent };
  }

  /** Assesses each service once, although an include is also asked about by every property that uses it. */
  #assessor(
    fleet: readonly ManagedService[],
    client: AkamaiClient,
    find: Find,
    { isUrgent, isAfresh }: Pick<Context, 'isUrgent' | 'isAfresh'>,
  ): (service: ManagedService) => Promise<Assessment> {
    const started = new Map<string, Promise<Assessment>>();
    const assess = (service: ManagedService): Promise<Assessment> => {
      const assessment = started.get(service.id) ?? assessUnit(service, this.#noting(find), assessing);
      if (kindOf(service.id) === 'includes') started.set(service.id, assessment);
      return assessment;
    };
    const managedInclude = (reference: string): ManagedService | undefined =>
      fleet.find(({ id }) => kindOf(id) === 'includes' && namesInclude(reference, id, this.#mask));
    const include = async (reference: string): Promise<Assessment | undefined> => {
      const managed = managedInclude(reference);
      return managed && assess(managed);
    };
    const assessing = {
      ...this.#context(client, isUrgent),
      isAfresh,
      lostShare: this.#lostShare,
      include,
      managedInclude,
      confirmAccount: accountConfirmer(client, fleet),
    };
    return assess;
  }
}

async function assessUnit(service: ManagedService, find: Find, assessing: Assessing): Promise<Assessment> {
  const { resources } = service;
  const unknown = (reason: string): ServiceReport => unknownService(identityOf(service), resources, reason);
  try {
    if (!isAsset(service)) {
      const reports = await Promise.all(resources.map((resource) => comparePart(resource, assessing)));
      if (reports.some(({ status }) => status === 'missing')) await assessing.confirmAccount(service);
      return {
        report: { ...unknown(''), serving: 'not-applicable', resources: reports },
        live: NO_ASSET,
      };
    }
    const asset = await find(refTo(service));
    if (asset) return await assessAsset(service, await readAsset(asset, expectationsOf(service), assessing), assessing);
    await assessing.confirmAccount(service);
    return await withOwnParts(deleted(service), service, assessing);
  } catch (error) {
    const report = unknown(explain(error));
    return error instanceof NotUnderstood && isAsset(service) ? withOwnParts(report, service, assessing) : { report };
  }
}

/** Edge hostnames and CP codes can be compared without their property. */
async function withOwnParts(
  report: ServiceReport,
  { resources }: ManagedService,
  context: Context,
): Promise<Assessment> {
  const reports = resources.map((resource, index) =>
    isPart(resource) && !isBucket(resource) ? comparePart(resource, context) : (report.resources[index] ?? []),
  );
  return { report: { ...report, resources: (await Promise.all(reports)).flat() }, live: NO_ASSET };
}

/** Edge hostnames and CP codes outlive their property, so those are left unknown. */
function deleted(service: ManagedService): ServiceReport {
  const { id, resources } = service;
  const isProperty = kindOf(id) === 'properties';
  const finding = isProperty
    ? missingFinding('property', 'critical', 'Akamai no longer has it.')
    : missingFinding('include', 'high', 'Akamai no longer has it.');
  const owner = mainOf(service) ?? resources[0];
  const reports = resources.map((resource) =>
    isPart(resource) && !isBucket(resource)
      ? reportOn(resource, { status: 'unknown', reason: NOT_COMPARED_YET })
      : reportOn(resource, { status: 'missing', findings: resource === owner ? [finding] : [] }),
  );
  const serving = isProperty ? 'no' : 'not-applicable';
  return { ...unknownService(identityOf(service), [], ''), serving, resources: reports };
}

function isAsset({ id }: ManagedService): boolean {
  return /^(prp|inc)_/.test(id);
}

function expectationsOf(service: ManagedService): Expectations {
  const main = mainOf(service);
  const owners = main ? [main] : service.resources.filter(({ kind }) => kind === 'activation');
  return {
    secretPaths: owners.map(({ secretPaths }) => secretPaths).reduce(unionOfPaths, []),
    hasNoHostnames: main && keysAt(main.fields, 'hostnames').length === 0,
  };
}

function refTo(service: ManagedService): AssetRef {
  const located = mainOf(service) ?? service.resources.find(({ kind }) => kind === 'activation');
  return { ...(located && refOf(located)), id: service.id };
}
