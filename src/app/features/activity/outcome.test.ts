import { expect, test } from 'vitest';
import { outcomeOf } from './outcome.ts';

test.each([
  ['a dry run', 'cancelled', {}, 'Repair previewed', /nothing was written/],
  ['an undo that could not run', 'cancelled', { undoes: 'a', blocker: 'It is gone.' }, 'Undo refused', /It is gone/],
  ['a repair called off on its way', 'cancelled', { confirmedAt: 1 }, 'Repair cancelled', /^$/],
  ['a declined request', 'cancelled', { request: {}, acts: [{ act: 'declined' }] }, 'Approval declined', /^$/],
  ['an undo that ran', 'succeeded', { undoes: 'a', confirmedAt: 1 }, 'Undo succeeded', /^$/],
])('%s reads as what it was', (_, status, repair, label, note) => {
  const outcome = outcomeOf({ action: `repair.${status}` }, { status, ...repair });
  expect(outcome.look.label).toBe(label);
  expect(outcome.note ?? '').toMatch(note);
});

test('a search that finds only the confirmation still tells how the repair ended', () => {
  const outcome = outcomeOf({ action: 'repair.confirmed' }, { status: 'failed', message: 'Fastly refused it.' });
  expect(outcome).toMatchObject({ look: { label: 'Repair failed' }, note: 'Fastly refused it.' });
});
