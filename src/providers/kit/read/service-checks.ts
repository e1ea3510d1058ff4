// Adds to a service's report what the families know to be wrong with it. No verdict waits long for that.

import type { ResourceReport } from '../../../core/diff/report.ts';
import { ownResource } from '../../../core/diff/report-queries.ts';
import { explain } from '../../../core/failure.ts';
import { MINUTE, SECOND } from '../../../core/time/clock.ts';
import { settlesWithin } from '../../../core/time/settles-within.ts';
import type { Assessment, ManagedService } from '../../provider.ts';
import type { ServiceCheck } from '../family.ts';
import type { ReadContext } from './reader.ts';

/** Short enough for an outage to be shown with its full read. */
const SCAN_WAIT_MS = 300;
const PERSON_WAIT_MS = 5 * SECOND;
/** For this long, a check's last result stands in for one that is late. */
const LAST_RESULT_MS = 15 * MINUTE;

type Checked = Pick<ResourceReport, 'findings' | 'notCompared'>;

/** One check, in one pass over an account. */
export class OpenedCheck {
  readonly rules: readonly string[];
  readonly #check: ServiceCheck;
  readonly #context: ReadContext;
  /** Undefined for a single look, which has no later scan to show what was late. */
  #waitMs: number | undefined;

  constructor(check: ServiceCheck, context: ReadContext, isSingleLook: boolean) {
    this.rules = check.rules;
    this.#check = check;
    this.#context = context;
    this.#waitMs = isSingleLook ? undefined : context.priority === 'watch' ? SCAN_WAIT_MS : PERSON_WAIT_MS;
  }

  concerns(service: ManagedService, { serving }: Assessment['report']): boolean {
    return this.#check.concerns?.(service) ?? serving !== 'not-applicable';
  }

  async of(service: ManagedService, report: Assessment['report']): Promise<Checked> {
    const { cache, clock, purpose } = this.#context;
    const last = cache.slot<Checked & { askedAt: number }>(`check of ${this.#check.what} of ${service.id}`);
    const askedAt = clock.now();
    const recent = (): Checked | undefined => {
      const result = last.get();
      return result && Math.abs(askedAt - result.askedAt) < LAST_RESULT_MS ? result : undefined;
    };
    // It is the service that is in doubt, and a fleet that drifts must not read the account's lists once each.
    const justChecked = purpose === 'reread' && recent();
    if (justChecked) return justChecked;

    const running = this.#run(service, report).then((result) => {
      last.set({ ...result, askedAt });
      return result;
    });
    if (this.#waitMs === undefined || (await settlesWithin(this.#waitMs, running))) return running;
    // The services share its reads, so the others would wait in vain too.
    this.#waitMs = 0;
    return recent() ?? this.#notMade(service, `${this.#context.label} has not answered yet.`);
  }

  async #run(service: ManagedService, report: Assessment['report']): Promise<Checked> {
    try {
      return { findings: await this.#check.findings(service, report, this.#context), notCompared: [] };
    } catch (error) {
      return this.#notMade(service, explain(error));
    }
  }

  /** A check that cannot read ends nothing, and says that it was not made. */
  #notMade({ knownFindings }: ManagedService, reason: string): Checked {
    const { what, rules } = this.#check;
    return {
      findings: knownFindings.filter(({ rule }) => rules.includes(rule)),
      notCompared: [{ path: [], rules: [...rules], reason: `Not checked: ${what}. ${reason}` }],
    };
  }
}

export async function withChecks(
  service: ManagedService,
  assessment: Assessment,
  all: readonly OpenedCheck[],
): Promise<Assessment> {
  const { report } = assessment;
  const own = ownResource(report);
  const isRead = own && own.status !== 'unknown' && own.status !== 'missing';
  const checks = all.filter((check) => check.concerns(service, report));
  if (checks.length === 0 || !isRead) return assessment;
  const results = await Promise.all(checks.map((check) => check.of(service, report)));
  const checked = {
    ...own,
    findings: [own, ...results].flatMap(({ findings }) => findings),
    notCompared: [own, ...results].flatMap(({ notCompared }) => notCompared),
  };
  return {
    ...assessment,
    report: { ...report, resources: report.resources.map((one) => (one === own ? checked : one)) },
    checkedRules: checks.flatMap(({ rules }) => rules),
  };
}
