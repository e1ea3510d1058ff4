import type { Progress, ScanView } from '../../api/views.ts';
import { type Clock, SECOND } from '../../core/clock.ts';
import { overall } from './countdown.ts';
import type { Survey } from './survey.ts';

/** How one connection's scans are going. Each has its own, so that a slow account never holds up another. */
export class Pace {
  progress?: Progress & { startedAt: number };
  last?: Survey & { finishedAt: number; durationMs: number; serviceKeys: string[] };
  readonly #pauseMs: number;
  readonly #clock: Clock;

  constructor(pauseMs: number, clock: Clock) {
    this.#pauseMs = pauseMs;
    this.#clock = clock;
  }

  /** From one scan to the next. It grows when the request budget slows scans down. */
  get intervalMs(): number {
    return this.#pauseMs + (this.last?.durationMs ?? 0);
  }

  /** A result older than this is no longer trusted: three missed scans. */
  get staleAfterMs(): number {
    const firstScanSoFar = this.last || !this.progress ? 0 : this.#clock.now() - this.progress.startedAt;
    return Math.max(90 * SECOND, 3 * this.intervalMs) + firstScanSoFar;
  }
}

/** The fleet is as fresh as its slowest connection. Those with nothing to scan do not count. */
export function scanView(all: readonly Pace[]): ScanView {
  const busy = all.filter(({ last }) => last?.serviceKeys.length !== 0);
  const paces = busy.length > 0 ? busy : all;
  const running = paces.flatMap(({ progress }) => progress ?? []);
  const finishes = paces.flatMap(({ last }) => last?.finishedAt ?? []);
  return {
    progress: running.length > 0 ? overall(running) : undefined,
    finishedAt: finishes.length === paces.length ? Math.min(...finishes) : undefined,
    intervalMs: Math.max(...paces.map(({ intervalMs }) => intervalMs)),
  };
}
