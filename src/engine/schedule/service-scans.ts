// Each scan first asks whether a service is serving, which is cheap and waits for nothing. The full read is queued
// behind that. When it is late, the first answer is shown without it.

import PQueue from 'p-queue';
import { serviceKey } from '../../core/diff/keys.ts';
import { outagesIn } from '../../core/diff/outage.ts';
import type { ServiceReport, Unmanaged } from '../../core/diff/report.ts';
import { settlesWithin } from '../../core/time/settles-within.ts';
import type { AccountScan, Assessment, ServingCheck } from '../../providers/provider.ts';
import type { Deps } from '../runtime/deps.ts';
import { timeSlices } from '../runtime/event-loop.ts';
import { compare } from '../scan/compare.ts';
import type { Basis } from '../scan/results.ts';
import type { Target } from '../targets/targets.ts';
import { type Place, ReadQueue, type Urgency } from './read-queue.ts';

/** Long enough for a full read on a good day, so that an outage then arrives with its author and its repair. */
const FULL_READ_WAIT_MS = 500;

/** A check that hangs does not stop the next, and checks that all hang do not pile up. */
const MOST_CHECKS_UNDER_WAY = 2;

export interface Scan {
  basis: Basis;
  /** Absent when the connection has no credentials. */
  account?: AccountScan;
  /** The keys of the services that were found as they are stored, until the store is told so. */
  unchanged: string[];
  /** The states are too old to compare with, so it only checks what is serving. */
  isServingOnly: boolean;
  /** It does not wait for what a later scan takes over, since it would hold its whole listing in memory meanwhile. */
  handsOver?: boolean;
}

/** What the latest check of a service found. */
interface Checked {
  scan: number;
  stamp?: string;
  /** Absent while it serves. */
  report?: ServiceReport;
  /** What that report comes down to, or empty. */
  trouble: string;
  /** The scan that first found that trouble. A full read from before it is out of date. */
  troubleSince: number;
  read?: Place;
}

export type ServiceScansDeps = Deps<'results' | 'signal' | 'onOutage'>;

/** Scans the services of one connection. */
export class ServiceScans {
  readonly #deps: ServiceScansDeps;
  /** By family, so that one which hangs holds up no other service. */
  readonly #reads = new Map<string | undefined, ReadQueue>();
  readonly #earlyResults = new PQueue({ concurrency: 1 });
  readonly #checked = new Map<string, Checked>();
  readonly #checksUnderWay = new Map<string, number>();
  readonly #unmanaged = new Map<string, Unmanaged[]>();
  readonly #giveWay = timeSlices();
  /** The services of the latest scan. What an earlier one still has to say of any other comes too late. */
  #watched: ReadonlySet<string> = new Set();

  constructor(deps: ServiceScansDeps) {
    this.#deps = deps;
  }

  /** Resolves once the service has been compared, by this scan or a later one. False if it was handed over. */
  async scan(target: Target, scan: Scan): Promise<boolean> {
    const key = serviceKey(target);
    const check = await this.#check(target, scan);
    const before = this.#checked.get(key);
    if (!check || !this.#isWanted(key) || (before && before.scan > scan.basis.scan))
      return scan.handsOver ? false : whenCompared(before?.read, scan);

    const early = check.report && compare(target, { report: check.report, hostnames: check.hostnames });
    const trouble = early ? [early.report.serving, ...outagesIn(early.report)].join() : '';
    const troubleSince = trouble && trouble !== before?.trouble ? scan.basis.scan : (before?.troubleSince ?? 0);
    const { stamp } = check;
    const checked: Checked = { scan: scan.basis.scan, stamp, report: early?.report, trouble, troubleSince };
    this.#checked.set(key, checked);
    if (!scan.isServingOnly)
      checked.read = this.#readsOf(scan.account?.familyOf?.(target)).add(key, urgencyOf(before, checked), () =>
        this.#compare(target, scan),
      );
    if (!early) return whenCompared(checked.read, scan);
    const storing = this.#showUnlessCompared(target, early, scan, checked.read);
    if (troubleSince === checked.scan && outagesIn(early.report).length > 0) this.#deps.onOutage(storing);
    return (await Promise.all([whenCompared(checked.read, scan), storing]))[0];
  }

  /** What the latest checks found wrong, whether or not that could be stored. */
  troubles(): ServiceReport[] {
    return [...this.#checked.values()].flatMap(({ report }) => report ?? []);
  }

  forgetAllBut(keys: ReadonlySet<string>): void {
    for (const key of this.#watched) {
      if (keys.has(key)) continue;
      this.#checked.delete(key);
      this.#unmanaged.delete(key);
      for (const reads of this.#reads.values()) reads.forget(key);
    }
    this.#watched = keys;
  }

  /** What its latest read found inside a service that no state manages. */
  unmanagedIn(key: string): Unmanaged[] {
    return this.#unmanaged.get(key) ?? [];
  }

  #readsOf(family: string | undefined): ReadQueue {
    const reads = this.#reads.get(family) ?? new ReadQueue();
    this.#reads.set(family, reads);
    return reads;
  }

  /** Once it is told to stop, another replica may be scanning the same account. */
  #isWanted(key: string): boolean {
    return this.#watched.has(key) && !this.#deps.signal.aborted;
  }

  async #check(target: Target, { account }: Scan): Promise<ServingCheck | undefined> {
    const key = serviceKey(target);
    const underWay = (): number => this.#checksUnderWay.get(key) ?? 0;
    if (underWay() >= MOST_CHECKS_UNDER_WAY) return undefined;
    this.#checksUnderWay.set(key, underWay() + 1);
    try {
      return (await account?.checkServing(target)) ?? {};
    } finally {
      if (underWay() > 1) this.#checksUnderWay.set(key, underWay() - 1);
      else this.#checksUnderWay.delete(key);
    }
  }

  async #compare(target: Target, { account, basis, unchanged }: Scan): Promise<void> {
    const key = serviceKey(target);
    await this.#giveWay();
    const found = this.#isWanted(key) ? await account?.assess(target) : undefined;
    const checked = this.#checked.get(key);
    if (!this.#isWanted(key) || basis.scan < (checked?.troubleSince ?? 0)) return;
    if (found?.unmanaged) this.#unmanaged.set(key, found.unmanaged);
    const assessment = keepingOutage(compare(target, found), checked?.report);
    await this.#deps.results.recordIfChanged(target, assessment, basis, unchanged);
  }

  async #showUnlessCompared(target: Target, early: Assessment, { basis }: Scan, read?: Place): Promise<void> {
    if (read && (await settlesWithin(FULL_READ_WAIT_MS, read.done))) return read.done;
    const show = async (): Promise<void> => {
      await this.#giveWay();
      if (this.#isWanted(serviceKey(target))) await this.#deps.results.recordAhead(target, early, basis);
    };
    await this.#earlyResults.add(show, { priority: outagesIn(early.report).length });
  }
}

/** A full read that fails does not take back an outage that the serving check has seen. */
function keepingOutage(full: Assessment, checked: ServiceReport | undefined): Assessment {
  if (full.report.serving !== 'unknown' || !checked || outagesIn(checked).length === 0) return full;
  const findingsOn = new Map(checked.resources.map(({ key, findings }) => [key, findings]));
  const resources = full.report.resources.map((one) =>
    one.findings.length > 0 ? one : { ...one, findings: findingsOn.get(one.key) ?? [] },
  );
  return { ...full, report: { ...full.report, serving: checked.serving, resources } };
}

async function whenCompared(read: Place | undefined, { handsOver }: Scan): Promise<boolean> {
  if (read && handsOver && !(await read.wasRead)) return false;
  await read?.done;
  return true;
}

function urgencyOf(before: Checked | undefined, now: Checked): Urgency {
  if (now.trouble !== (before?.trouble ?? '')) return 'outage';
  return before && before.stamp !== now.stamp ? 'change' : 'routine';
}
