// Which part of the long suites runs. Without DRIFTLINE_SAMPLE, all of it does.
import { namedSample, SAMPLE_COUNT } from '../../scripts/lib/sample.mjs';

const SAMPLE = namedSample(process.env);

/** How much of its work a `scaled` test does. */
export const SHARE = SAMPLE ? 1 / SAMPLE_COUNT : 1;

/** Deals a list out to the samples like cards. Its name says where to begin, so that short lists do not pile up. */
export function sampleOf<T>(all: T[], name: string, sample = SAMPLE): T[] {
  if (!sample) return all;
  const first = Buffer.from(name).reduce((sum, byte) => sum + byte, 0);
  return all.filter((_, index) => ((first + index) % SAMPLE_COUNT) + 1 === sample);
}
