import { expect, test } from 'vitest';
import { formatDay, splitAtInstants } from './format.ts';

test('finds the instants in a sentence, and leaves what only looks like one', () => {
  expect(splitAtInstants('apply by dana, since 2026-03-01T10:00:00.000Z.')).toEqual([
    'apply by dana, since ',
    Date.UTC(2026, 2, 1, 10),
    '.',
  ]);
  expect(splitAtInstants('until 2026-03-01 10:05 UTC')).toContain(Date.UTC(2026, 2, 1, 10, 5));
  expect(splitAtInstants('run 2026-13-45T10:00:00Z').join('')).toBe('run 2026-13-45T10:00:00Z');
});

test('yesterday begins at midnight, however recent it is', () => {
  const at = (day: number, hour: number): number => new Date(2026, 2, day, hour).getTime();
  expect(formatDay(at(10, 0), at(10, 23))).toMatch(/^Today, /);
  expect(formatDay(at(9, 23), at(10, 0))).toMatch(/^Yesterday, /);
  expect(formatDay(at(8, 23), at(10, 0))).not.toMatch(/^(Today|Yesterday)/);
});
