import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { hashOfServed } from '../../core/served/served.ts';
import { hashOf } from '../history/state-changes.ts';
import type { Deps } from '../runtime/deps.ts';
import { dropArchiveIfExposed } from './archive.ts';
import { type ScanResult, withRepairs } from './settle.ts';
import { storeResult, storeRetirement } from './store.ts';

type RecorderDeps = Deps<'store' | 'clock' | 'mask' | 'policy' | 'updates'>;

/** Stores each service's results in the order of their scans, and spares the store those that change nothing. */
export class Recorder {
  readonly #deps: RecorderDeps;
  readonly #latestScan = new Map<string, number>();
  /** The services with nothing wrong, open or set apart, which a scan that sees the same leaves as they are. */
  readonly #clean = new Map<string, { fingerprint: string; checkedAt: number }>();

  constructor(deps: RecorderDeps) {
    this.#deps = deps;
  }

  /** Answers with the report as it now stands in the store. */
  async record(result: ScanResult): Promise<ServiceReport> {
    const { clock, mask, policy, updates } = this.#deps;
    const key = serviceKey(result.report);
    this.#clean.delete(key);
    const { report, episodes, isChanged } = await this.#deps.store.transaction(async (store) => {
      const previous = await store.services.get(key);
      const latestScan = this.#latestScan.get(key) ?? 0;
      if (previous && (result.scan < latestScan || (result.isPreliminary && result.scan === latestScan))) {
        await dropArchiveIfExposed(store, key, result.resources);
        return { report: previous.report, episodes: undefined, isChanged: false };
      }
      this.#latestScan.set(key, result.scan);
      return storeResult(store, result, previous, { now: clock.now(), mask, settleTimeMs: policy.settleTimeMs });
    });
    const hasNothingOpen = episodes?.length === 0 && isClean(result.report) && isClean(report);
    if (hasNothingOpen && this.#latestScan.get(key) === result.scan)
      this.#clean.set(key, { fingerprint: fingerprintOf(result), checkedAt: result.readAt });
    // An earlier scan may have been noted as clean while this one waited for the store.
    else this.#clean.delete(key);
    if (isChanged) updates.announce({ type: 'service', service: key });
    return report;
  }

  /** Whether `recheck` can stand in for `record`. If so, this counts as the service's latest scan. */
  takeAsUnchanged(result: ScanResult): boolean {
    const { report, scan, readAt, longestGapMs } = result;
    const key = serviceKey(report);
    const last = this.#clean.get(key);
    if (!last || scan < (this.#latestScan.get(key) ?? 0) || !isClean(report)) return false;
    const isAdjacent = last.checkedAt <= readAt && readAt - last.checkedAt <= longestGapMs;
    if (!isAdjacent || last.fingerprint !== fingerprintOf(result)) return false;
    this.#latestScan.set(key, scan);
    return true;
  }

  /** The services that one scan found unchanged share this one write. */
  async recheck(keys: readonly string[], at: number): Promise<void> {
    // One that has been recorded since may no longer be whole.
    const clean = keys.filter((key) => this.#clean.has(key));
    if (clean.length > 0) await this.#deps.store.services.recheck(clean, at);
    for (const last of clean.flatMap((key) => this.#clean.get(key) ?? []))
      last.checkedAt = Math.max(last.checkedAt, at);
  }

  async retire(key: string): Promise<void> {
    const { store, clock, mask } = this.#deps;
    const now = clock.now();
    this.#clean.delete(key);
    await store.transaction((within) => storeRetirement(within, key, now, mask));
    this.#clean.delete(key);
  }
}

/** What may be a choice and is none has an episode. */
function isClean({ resources }: ServiceReport): boolean {
  return resources.every(
    ({ status, differences, findings, aheadOfState, accepted }) =>
      (status === 'in-sync' || status === 'not-compared') &&
      differences.length + aheadOfState.length + accepted.length === 0 &&
      findings.every(({ severity, mayBeChoice }) => severity === 'info' || mayBeChoice),
  );
}

/** All that recording a clean service, and noting its history, goes by. */
function fingerprintOf(result: ScanResult): string {
  const { report, resources, historyStamp } = result;
  const secretPaths = resources.map((resource) => resource.secretPaths);
  return JSON.stringify([
    withRepairs(report, result),
    hashOf(resources),
    secretPaths,
    historyStamp,
    hashOfServed(result.served),
  ]);
}
