import type { FleetTimeline } from '../../api/views.ts';
import { isReportedKey } from '../../core/reported/reported.ts';
import type { Range } from '../../core/time/clock.ts';
import type { Outline } from './outlines.ts';

const SLICES = 96;

/** A run of slices, by the index of its first and of the one after its last. */
type Run = [first: number, end: number];

/** Counts what each slice of the range holds. An instant on the edge of two slices belongs to both. */
export function fleetTimeline({ from, to }: Range, outlines: readonly Outline[]): FleetTimeline {
  const width = (to - from) / SLICES;
  const edge = (index: number): number => Math.round(from + index * width);
  const firstReaching = (at: number): number => firstSlice((index) => edge(index + 1) >= at);
  const runOf = (range: Range): Run => [firstReaching(range.from), firstSlice((index) => edge(index) > range.to)];

  const open = { critical: new Tally(), high: new Tally(), medium: new Tally(), low: new Tally(), info: new Tally() };
  const services = { seen: new Tally(), read: new Tally(), scanned: new Tally() };
  for (const outline of outlines) {
    // A plan counts for a day, and must not cover up an hour in which no CDN was read.
    if (!isReportedKey(outline.service))
      for (const kind of ['seen', 'read', 'scanned'] as const) services[kind].add(outline[kind].map(runOf));
    for (const { openedAt, endedAt = Number.POSITIVE_INFINITY, severity } of outline.episodes)
      open[severity].add([[firstReaching(openedAt), firstSlice((index) => edge(index) >= endedAt)]]);
  }

  const slices = Array.from({ length: SLICES }, (_, index) => {
    const [seen, read] = [services.seen.at(index), services.read.at(index)];
    return {
      ...{ from: edge(index), to: edge(index + 1) },
      ...{ critical: open.critical.at(index), high: open.high.at(index) },
      ...{ medium: open.medium.at(index), low: open.low.at(index) },
      ...{ read, unknown: seen - read },
      ...(seen > 0 && services.scanned.at(index) === 0 && { isReconstructed: true }),
    };
  });
  return { from, to, slices };
}

/** The first slice from which on `holds` is true, or the number of slices. */
function firstSlice(holds: (index: number) => boolean): number {
  let [low, high] = [0, SLICES];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A count for each slice. It keeps only where the count steps, so a long run costs no more than a short one. */
class Tally {
  readonly #steps = new Int32Array(SLICES + 1);

  /** The runs of one thing, in order. It counts once in a slice that several of them reach. */
  add(runs: readonly Run[]): void {
    let counted = 0;
    for (const [first, end] of runs) {
      const start = Math.max(first, counted);
      if (start >= end) continue;
      this.#step(start, 1);
      this.#step(end, -1);
      counted = end;
    }
  }

  at(index: number): number {
    return this.#steps.subarray(0, index + 1).reduce((sum, step) => sum + step, 0);
  }

  #step(index: number, by: number): void {
    this.#steps[index] = (this.#steps[index] ?? 0) + by;
  }
}
