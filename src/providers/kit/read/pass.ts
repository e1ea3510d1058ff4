// One pass over an account. Here it is decided, for every CDN, whether a service is there, absent or unknown.

import { oncePer } from '../../../core/collections.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { mayHaveLost } from '../../../core/diff/hostnames.ts';
import { NOT_COMPARED_YET, outageReport } from '../../../core/diff/outage.ts';
import { reportOn, type ServiceReport, type Unmanaged, unknownService } from '../../../core/diff/report.ts';
import { explain, Failure } from '../../../core/failure.ts';
import { count, quoted } from '../../../core/text/words.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { NotUnderstood } from '../../../http/parse-answer.ts';
import type { Assessment, Inventory, ManagedService, ServingCheck } from '../../provider.ts';
import type { Cdn, Named } from '../cdn.ts';
import { describe, standsAlone } from './describe.ts';
import type { AccountReader, ReadContext } from './reader.ts';

export class Pass<Live extends Named> {
  readonly reader: AccountReader<Live>;
  readonly #cdn: Cdn<Live>;
  readonly #context: ReadContext;
  /** The serving check and the comparison go by the same answer. */
  readonly #find = oncePer(
    ({ id }: ManagedService) => id,
    (service) => this.#findConfirmed(service),
  );

  constructor(cdn: Cdn<Live>, context: ReadContext) {
    this.#cdn = cdn;
    this.#context = context;
    this.reader = cdn.reader(context);
  }

  async inventory(): Promise<Inventory> {
    const { items, unread, fault } = await this.reader.list();
    const { name: provider, label } = this.#cdn;
    const note = `${label} lists it in a form that Driftline does not understand. Please report it.`;
    const named = unread.flatMap(({ id, name }) => (id ? { id, name: name ?? id } : []));
    const others = unread.length - named.length;
    const unnamed = others > 0 ? [{ id: '', name: `${count(others, 'object')} with no id` }] : [];
    const noted = [...named, ...unnamed].map((item) => ({ ...item, serving: 'unknown' as const, note }));
    return { inventory: [...items, ...noted].map((item): Unmanaged => ({ provider, ...item })), fault };
  }

  async checkServing(service: ManagedService): Promise<ServingCheck> {
    if (standsAlone(this.#cdn, service) || !this.#takesTraffic(service)) return {};
    try {
      const live = await this.#find(service);
      if (!live) return { report: (await this.#deleted(service)).report };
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
      if (standsAlone(this.#cdn, service)) return await this.#assessAlone(service);
      const live = await this.#find(service);
      if (!live) return await this.#withSurvivors(service, await this.#deleted(service));
      const comparison = await this.reader.compare(service, live);
      return { ...comparison, report: { ...this.#unknown(service, '', live), ...comparison.report } };
    } catch (error) {
      const unknown = { report: this.#unknown(service, explain(error)) };
      // The CDN does answer then, so other reads are worth trying.
      return error instanceof NotUnderstood && !standsAlone(this.#cdn, service)
        ? this.#withSurvivors(service, unknown)
        : unknown;
    }
  }

  /** A list may be empty or hold only what the credentials may see, and another account has none of our services. */
  async #findConfirmed(service: ManagedService): Promise<Live | undefined> {
    const [first] = service.resources;
    // With no id in state there is nothing to ask for, and "not found" would pass for a deletion.
    if (first?.address === service.id && first.fault) throw new Failure(first.fault);
    const listed = this.#context.purpose === 'scan' ? await this.reader.listed(service) : undefined;
    const live = listed ?? (await this.reader.read(service));
    if (!live) await this.reader.confirmAccount?.(service);
    return live;
  }

  async #assessAlone(service: ManagedService): Promise<Assessment> {
    const resources = await Promise.all(
      service.resources.flatMap((resource) => this.#context.comparePlain(resource, service) ?? []),
    );
    if (resources.some(({ status }) => status === 'missing')) await this.reader.confirmAccount?.(service);
    const known = this.#unknown(service, '');
    // What takes its name from another resource is that one's contents, as a store's entries are.
    const named = resources.map((one) => {
      const kind = this.#cdn.kinds.of(one);
      return kind?.namedBy ? { ...one, container: `${kind.noun} ${quoted(known.name)}` } : one;
    });
    const report = { ...known, serving: 'not-applicable' as const, resources: named };
    return { report, live: this.#forRepairs(service) };
  }

  /** One deleted service is one alarm, and not one for each thing that it held. */
  async #deleted(service: ManagedService): Promise<Assessment> {
    const { noun, explanation = `${this.#cdn.label} no longer has it.`, ...known } = await this.reader.absence(service);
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

  #unknown(service: ManagedService, reason: string, live?: Live): ServiceReport {
    const identity = { provider: this.#cdn.name, id: service.id, ...describe(this.#cdn, service, live?.name) };
    return unknownService(identity, service.resources, reason);
  }

  /** Null says that plain resources were read, which the kit can repair with nothing from the CDN's own code. */
  #forRepairs(service: ManagedService): unknown {
    return this.reader.forRepairs?.(service) ?? null;
  }

  #takesTraffic(service: ManagedService): boolean {
    return this.reader.takesTraffic?.(service) ?? true;
  }

  #outlivesService(resource: Resource): boolean {
    return this.#cdn.kinds.of(resource)?.plain?.outlivesService === true;
  }
}
