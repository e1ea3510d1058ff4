// One pass over an account. Here it is decided, for every CDN, whether a service is there, absent or unknown.

import { oncePer } from '../../../core/collections.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { mayHaveLost } from '../../../core/diff/hostnames.ts';
import { reportOn, unknownService } from '../../../core/diff/new-report.ts';
import { NOT_COMPARED_YET, outageReport } from '../../../core/diff/outage.ts';
import type { ResourceReport, ServiceReport } from '../../../core/diff/report.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { NotUnderstood } from '../../../http/parse-answer.ts';
import type { Assessment, ManagedService, ServingCheck } from '../../provider.ts';
import type { AnyReader, Api } from '../apis.ts';
import type { Named } from '../cdn.ts';
import { describe, standsAlone } from './describe.ts';
import type { ReadContext, ServiceReader } from './reader.ts';

export type ConfirmAccount = ServiceReader<Named>['confirmAccount'];

export class Pass<Reader extends AnyReader> {
  readonly reader: Reader;
  readonly #api: Api;
  readonly #confirmOuter: ConfirmAccount;
  readonly #context: ReadContext;
  /** The serving check and the comparison go by the same answer. */
  readonly #find = oncePer(
    ({ id }: ManagedService) => id,
    (service) => this.#findConfirmed(service),
  );

  constructor(api: Api<Reader>, context: ReadContext, confirmAccount?: ConfirmAccount) {
    this.#api = api;
    this.#context = context;
    this.#confirmOuter = confirmAccount;
    this.reader = api.reader(context);
  }

  async checkServing(service: ManagedService): Promise<ServingCheck> {
    if (standsAlone(this.#api, service) || !this.reader?.serving || !this.#takesTraffic(service)) return {};
    try {
      const live = await this.#find(service);
      if (!live) return { report: (await this.#deleted(service, this.reader)).report };
      const { serving, raised = [], isInDoubt, stamp, hostnames } = await this.reader.serving(service, live);
      const isCritical = raised.some(({ severity }) => severity === 'critical');
      if (!isCritical && !isInDoubt && !(hostnames && mayHaveLost(hostnames))) return { stamp };
      const report = outageReport(this.#unknown(service, '', live), service.resources, serving, raised);
      return { stamp, report, hostnames };
    } catch (error) {
      return { report: this.#unknown(service, explain(error)) };
    }
  }

  async assess(service: ManagedService): Promise<Assessment> {
    try {
      if (!this.reader || standsAlone(this.#api, service)) return await this.#assessAlone(service);
      const live = await this.#find(service);
      if (!live) return await this.#withSurvivors(service, await this.#deleted(service, this.reader));
      const comparison = await this.reader.compare(service, live);
      return { ...comparison, report: { ...this.#unknown(service, '', live), ...comparison.report } };
    } catch (error) {
      const unknown = { report: this.#unknown(service, explain(error)) };
      // The CDN does answer then, so other reads are worth trying.
      return error instanceof NotUnderstood && !standsAlone(this.#api, service)
        ? this.#withSurvivors(service, unknown)
        : unknown;
    }
  }

  /** A list may be empty or hold only what the credentials may see, and another account has none of our services. */
  async #findConfirmed(service: ManagedService): Promise<Named | undefined> {
    const [first] = service.resources;
    // With no id in state there is nothing to ask for, and "not found" would pass for a deletion.
    if (first?.address === service.id && first.fault) throw new Failure(first.fault);
    const listed = this.#context.purpose === 'scan' ? await this.reader?.listed(service) : undefined;
    const live = listed ?? (await this.reader?.read(service));
    if (!live) await this.#confirmAccount(service);
    return live;
  }

  async #confirmAccount(service: ManagedService): Promise<void> {
    await this.reader?.confirmAccount?.(service);
    await this.#confirmOuter?.(service);
  }

  /** What went with its owner, as a zone's records do, raises no alarm of its own. */
  async #assessAlone(service: ManagedService): Promise<Assessment> {
    const resources = await Promise.all(
      service.resources.flatMap((resource) => this.#context.comparePlain(resource, service) ?? []),
    );
    const isMissing = ({ status }: ResourceReport): boolean => status === 'missing';
    // Whatever was found shows that the account is the right one.
    const isAnyFound = resources.some(({ status }) => status === 'in-sync' || status === 'drifted');
    if (resources.some(isMissing) && !isAnyFound) await this.#confirmAccount(service);
    const owner = resources.find((one) => one.id === service.id && isMissing(one));
    const known = this.#unknown(service, '');
    // What takes its name from another resource is that one's contents, as a store's entries are.
    const named = resources.map((read) => {
      const one = owner && read !== owner && isMissing(read) ? { ...read, findings: [] } : read;
      const kind = this.#api.kinds.of(one);
      return kind?.namedBy ? { ...one, container: `${kind.noun} ${quoted(known.name)}` } : one;
    });
    const report = { ...known, serving: 'not-applicable' as const, resources: named };
    return { report, live: this.#forRepairs(service) };
  }

  /** One deleted service is one alarm, and not one for each thing that it held. */
  async #deleted(service: ManagedService, reader: ServiceReader<Named>): Promise<Assessment> {
    const { noun, explanation = `${this.#api.label} no longer has it.`, ...known } = await reader.absence(service);
    const isOutage = this.#takesTraffic(service);
    const finding = missingFinding(noun, isOutage ? 'critical' : 'high', explanation);
    const gone = service.resources.filter((resource) => !this.#outlivesService(resource));
    const owner = gone.find(({ id }) => id === service.id) ?? gone[0];
    const resources = service.resources.map((resource) =>
      this.#outlivesService(resource)
        ? reportOn(resource, { status: 'unknown', reason: NOT_COMPARED_YET })
        : reportOn(resource, { status: 'missing', findings: resource === owner ? [finding] : [] }),
    );
    const serving = isOutage ? 'no' : 'not-applicable';
    return { ...known, report: { ...this.#unknown(service, ''), ...known.report, serving, resources } };
  }

  /** Compares the plain resources that do not need their service. */
  async #withSurvivors(service: ManagedService, assessment: Assessment): Promise<Assessment> {
    const { report, live } = assessment;
    if (!service.resources.some((resource) => this.#outlivesService(resource))) return assessment;
    const resources = await Promise.all(
      report.resources.map(async (known, index) => {
        const resource = service.resources[index];
        return (resource && this.#outlivesService(resource) && this.#context.comparePlain(resource, service)) || known;
      }),
    );
    return { ...assessment, report: { ...report, resources }, live: live ?? this.#forRepairs(service) };
  }

  #unknown(service: ManagedService, reason: string, live?: Named): ServiceReport {
    const identity = { provider: this.#api.name, id: service.id, ...describe(this.#api, service, live?.name) };
    const report = unknownService(identity, service.resources, reason);
    return this.#api.family && !this.reader?.serving ? { ...report, serving: 'not-applicable' } : report;
  }

  /** Null says that plain resources were read, which the kit can repair with nothing from the CDN's own code. */
  #forRepairs(service: ManagedService): unknown {
    return this.reader?.forRepairs?.(service) ?? null;
  }

  #takesTraffic(service: ManagedService): boolean {
    return this.reader?.serving !== undefined && (this.reader.takesTraffic?.(service) ?? true);
  }

  #outlivesService(resource: Resource): boolean {
    return this.#api.kinds.of(resource)?.plain?.outlivesService === true;
  }
}
