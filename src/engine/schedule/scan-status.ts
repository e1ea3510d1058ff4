import type { Progress, ScanView } from '../../api/views.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import type { AccountScan, Inventory } from '../../providers/provider.ts';
import { overall } from './countdown.ts';

/** Quiet scans leave the rest of the budget for reading what has changed. */
const QUIET_SHARE = 0.8;

/** How one connection's scans are going. Each has its own, so that a slow account never holds up another. */
export class ScanStatus {
  /** Of the oldest scan under way. */
  progress?: Progress & { startedAt: number };
  last?: Inventory & { finishedAt: number; durationMs: number; serviceKeys: string[] };
  /** From the start of one scan to the start of the next. */
  intervalMs: number;
  /** When a scan last had to wait for the clock. It is late, so no result from before it is trusted. */
  distrustedUpTo = Number.NEGATIVE_INFINITY;
  readonly #configuredMs: number;

  constructor(configuredMs: number) {
    this.intervalMs = configuredMs;
    this.#configuredMs = configuredMs;
  }

  /** Only the size of an account can stretch the interval. How slowly it answers cannot. */
  fit(
    { quietCalls = 0, leastIntervalMs = 0 }: Partial<AccountScan> = {},
    callsPerMinute = Number.POSITIVE_INFINITY,
  ): void {
    const neededSeconds = Math.ceil((quietCalls / (QUIET_SHARE * callsPerMinute)) * (MINUTE / SECOND));
    this.intervalMs = Math.max(this.#configuredMs, neededSeconds * SECOND, leastIntervalMs);
  }

  /** Whether its latest scan had anything to read. */
  get hasServices(): boolean {
    return Boolean(this.last?.serviceKeys.length);
  }

  /** A result older than this is no longer trusted: three missed scans. */
  get staleAfterMs(): number {
    return Math.max(90 * SECOND, 3 * this.intervalMs);
  }
}

/** The fleet is as fresh as its slowest connection. Those with nothing to scan do not count. */
export function scanView(all: readonly ScanStatus[]): ScanView {
  const busy = all.filter(({ last }) => last?.serviceKeys.length !== 0);
  const counted = busy.length > 0 ? busy : all;
  const running = counted.flatMap(({ progress }) => progress ?? []);
  const finishes = counted.flatMap(({ last }) => last?.finishedAt ?? []);
  return {
    progress: running.length > 0 ? overall(running) : undefined,
    finishedAt: finishes.length === counted.length ? Math.min(...finishes) : undefined,
    intervalMs: Math.max(...counted.map(({ intervalMs }) => intervalMs)),
  };
}
