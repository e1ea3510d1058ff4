// Each scan first asks whether a service is serving, which is cheap and waits for nothing. The full read is queued
// behind that. When it is late, the first answer is shown without it.
import PQueue from 'p-queue';
import { outagesIn } from '../../core/outage.ts';
import { type ServiceReport, serviceKey, type Unmanaged } from '../../core/report.ts';
import type { AccountScan, Assessment, ServingCheck } from '../../providers/provider.ts';
import { settlesWithin, timeSlices } from '../event-loop.ts';
import { ReadQueue, type Urgency } from './read-queue.ts';
import type { Rechecks } from './rechecks.ts';
import type { Basis, Results } from './results.ts';
import { completed } from './survey.ts';
import type { Target } from './targets.ts';

/** Long enough for a full read on a good day, so that an outage then arrives with its author and its repair. */
const FULL_READ_WAIT_MS = 500;

/** A check that hangs does not stop the next, and checks that all hang do not pile up. */
const MOST_CHECKS_UNDER_WAY = 2;

export interface Scan {
  basis: Basis;
  /** Absent when the connection has no credentials. */
  account?: AccountScan;
  rechecks: Rechecks;
  /** The states are too old to compare with, so it only checks what is serving. */
  isServingOnly: boolean;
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
  compared?: Promise<void>;
}

interface Parts {
  results: Results;
  signal: AbortSignal;
  /** Called for each new outage, with the work of storing it. */
  onOutage(storing: Promise<void>): void;
}

/** Scans the services of one connection. */
export class ServiceScans {
  readonly #parts: Parts;
  readonly #reads = new ReadQueue();
  readonly #earlyResults = new PQueue({ concurrency: 1 });
  readonly #checked = new Map<string, Checked>();
  readonly #checksUnderWay = new Map<string, number>();
  readonly #unmanaged = new Map<string, Unmanaged[]>();
  readonly #giveWay = timeSlices();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Resolves once the service has been compared, by this scan or a later one. */
  async scan(target: Target, scan: Scan): Promise<void> {
    const key = serviceKey(target);
    const check = await this.#check(target, scan);
    const before = this.#checked.get(key);
    if (!check || this.#parts.signal.aborted || (before && before.scan > scan.basis.scan)) return before?.compared;

    const early = check.report && completed(target, { report: check.report, hostnames: check.hostnames });
    const trouble = early ? [early.report.serving, ...outagesIn(early.report)].join() : '';
    const troubleSince = trouble && trouble !== before?.trouble ? scan.basis.scan : (before?.troubleSince ?? 0);
    const checked: Checked = {
      scan: scan.basis.scan,
      stamp: check.stamp,
      report: early?.report,
      trouble,
      troubleSince,
    };
    this.#checked.set(key, checked);
    if (!scan.isServingOnly)
      checked.compared = this.#reads.add(key, urgencyOf(before, checked), () => this.#compare(target, scan));
    if (!early) return checked.compared;
    const storing = this.#showUnlessCompared(target, early, scan, checked.compared);
    if (troubleSince === checked.scan && outagesIn(early.report).length > 0) this.#parts.onOutage(storing);
    await Promise.all([storing, checked.compared]);
  }

  /** What the latest checks found wrong, whether or not that could be stored. */
  troubles(): ServiceReport[] {
    return [...this.#checked.values()].flatMap(({ report }) => report ?? []);
  }

  forgetAllBut(keys: ReadonlySet<string>): void {
    for (const known of [this.#checked, this.#unmanaged])
      for (const key of known.keys()) if (!keys.has(key)) known.delete(key);
  }

  /** What its latest read found inside a service that no state manages. */
  unmanagedIn(key: string): Unmanaged[] {
    return this.#unmanaged.get(key) ?? [];
  }

  async #check(target: Target, { account }: Scan): Promise<ServingCheck | undefined> {
    const key = serviceKey(target);
    const underWay = (): number => this.#checksUnderWay.get(key) ?? 0;
    if (underWay() >= MOST_CHECKS_UNDER_WAY) return undefined;
    this.#checksUnderWay.set(key, underWay() + 1);
    try {
      return (await account?.checkServing(target)) ?? {};
    } finally {
      this.#checksUnderWay.set(key, underWay() - 1);
    }
  }

  async #compare(target: Target, { account, basis, rechecks }: Scan): Promise<void> {
    const { results, signal } = this.#parts;
    await this.#giveWay();
    const found = signal.aborted ? undefined : await account?.assess(target);
    // Once it is told to stop, another replica may be scanning the same account.
    if (signal.aborted || basis.scan < (this.#checked.get(serviceKey(target))?.troubleSince ?? 0)) return;
    if (found?.unmanaged) this.#unmanaged.set(serviceKey(target), found.unmanaged);
    await results.recordIfChanged(target, completed(target, found), basis, rechecks);
  }

  async #showUnlessCompared(
    target: Target,
    early: Assessment,
    { basis }: Scan,
    compared?: Promise<void>,
  ): Promise<void> {
    const { results, signal } = this.#parts;
    if (compared && (await settlesWithin(FULL_READ_WAIT_MS, compared))) return compared;
    const show = async (): Promise<void> => {
      await this.#giveWay();
      if (!signal.aborted) await results.recordAhead(target, early, basis);
    };
    await this.#earlyResults.add(show, { priority: outagesIn(early.report).length });
  }
}

function urgencyOf(before: Checked | undefined, now: Checked): Urgency {
  if (now.trouble !== (before?.trouble ?? '')) return 'outage';
  return before && before.stamp !== now.stamp ? 'change' : 'routine';
}
