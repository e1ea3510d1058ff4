export const SHARE = process.env.DRIFTLINE_EXHAUSTIVE ? 1 : 1 / 6;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** All of them under `npm run test:exhaustive`. Otherwise a fixed sixth, spread so that no pattern in the list is missed. */
export function sampleOf<T>(all: T[]): T[] {
  return all.filter((_, index) => (index * GOLDEN_RATIO) % 1 < SHARE);
}
