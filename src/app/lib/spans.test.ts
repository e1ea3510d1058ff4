import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeSpans, placeSpans, scaleOf, untilNow } from './spans.ts';

const range = { from: 0, to: 100_000 };
const track = { width: 1000, leastWidth: 10 };

test('a change that has only just happened is visible', () => {
  const spans = [
    { from: 0, to: 99_999 },
    { from: 99_999, to: 100_000 },
  ];
  expect(placeSpans(spans, range, track)).toMatchObject([
    { x: 0, width: 990 },
    { x: 990, width: 10 },
  ]);
});

test('a span that runs past both ends fills the track, and the pointer finds each instant in it', () => {
  expect(placeSpans([{ from: -1e9, to: 1e9 }], range, track)).toMatchObject([{ x: 0, width: 1000 }]);
  expect([500, 750, 900].map(scaleOf(range, track.width).instantAt)).toEqual([50_000, 75_000, 90_000]);
});

test('placed spans stay on the track and near their time, and none is too thin to click', () => {
  const { xOf } = scaleOf(range, track.width);
  const instants = fc.array(fc.integer({ min: 0, max: range.to }), { maxLength: 300, size: 'max' });
  const property = fc.property(instants, (edges) => {
    const spans = edges.toSorted((a, b) => a - b).map((from, index, all) => ({ from, to: all[index + 1] ?? from }));
    const placed = placeSpans(spans, range, track);
    expect(placed).toHaveLength(spans.length);
    const isAmiss = ({ span, x, width }: (typeof placed)[number]): boolean =>
      x < 0 ||
      x + width > track.width + 1e-6 ||
      width < track.leastWidth - 1e-6 ||
      Math.max(Math.abs(x - xOf(span.from)), Math.abs(x + width - xOf(span.to))) > 3 * track.leastWidth + 1e-6;
    expect(placed.filter(isAmiss)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test('in a crowd of short spans, the worst is painted last', () => {
  const spans = Array.from({ length: 20 }, (_, index) => ({ from: 50_000 + index, to: 50_001 + index }));
  const outage = spans[7];
  expect(placeSpans(spans, range, { ...track, rankOf: (span) => Number(span !== outage) }).at(-1)?.span).toBe(outage);
});

test('merging leaves a gap a gap', () => {
  const spans = [
    { from: 0, to: 1 },
    { from: 1, to: 2 },
    { from: 5, to: 6 },
  ];
  expect(mergeSpans(spans, () => true)).toEqual([
    { from: 0, to: 2 },
    { from: 5, to: 6 },
  ]);
});

test('an old good read does not reach the present once the verdict is unknown', () => {
  const observations = [{ from: 0, to: 1, health: 'in-sync' as const }];
  expect(untilNow(observations, 'in-sync', 9)[0]?.to).toBe(9);
  expect(untilNow(observations, 'unknown', 9)[0]?.to).toBe(1);
});
