import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeSpans, placeSpans, scaleThrough, untilNow } from './spans.ts';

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

test('an episode that has only just ended stops where the health before it does', () => {
  const outage = { from: 50_000, to: 99_999 };
  const health = placeSpans([outage, { from: 99_999, to: 100_000 }], range, track);
  const scale = scaleThrough(health, range, track.width);
  expect(placeSpans([outage], range, { ...track, scale })).toMatchObject([{ x: 500, width: 490 }]);
});

test('placed spans keep their order, stay on the track and never vanish', () => {
  const instants = fc.array(fc.integer({ min: 0, max: range.to }), { maxLength: 300, size: 'max' });
  const property = fc.property(instants, (edges) => {
    const spans = edges.toSorted((a, b) => a - b).map((from, index, all) => ({ from, to: all[index + 1] ?? from }));
    let edge = 0;
    for (const { x, width } of placeSpans(spans, range, track)) {
      expect(x).toBeGreaterThanOrEqual(edge - 1e-6);
      expect(width).toBeGreaterThan(1);
      edge = x + width;
    }
    expect(edge).toBeLessThanOrEqual(track.width + 1e-6);
  });
  fc.assert(property, { seed: 1 });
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
