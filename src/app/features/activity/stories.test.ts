import { expect, test } from 'vitest';
import { storiesOf } from './stories.ts';

/** Each entry is an action and its repair, oldest first. Gives each story's lead and its number of entries. */
function told(...log: [action: string, repair?: string][]): [string, number][] {
  const about = { at: 0, actor: 'dana', service: 'fastly:1', summary: '' };
  const lines = log.map(([action, repair], index) => ({ ...about, action, repair, position: index + 1 }));
  return storiesOf(lines.toReversed()).map(({ lead, entries }) => [lead.action, entries.length]);
}

test('a repair is one story, placed by its latest entry and led by how it stands', () => {
  expect(told(['repair.prepared', 'a'], ['repair.confirmed', 'a'], ['hold.placed'], ['step.done', 'a'])).toEqual([
    ['repair.confirmed', 3],
    ['hold.placed', 1],
  ]);
});

test('a refused undo does not hide that the repair succeeded', () => {
  expect(told(['repair.succeeded', 'a'], ['repair.refused', 'a'])).toEqual([
    ['repair.refused', 1],
    ['repair.succeeded', 1],
  ]);
});

test('steps stand alone when a filter has left out their repair', () => {
  expect(told(['step.started', 'a'], ['step.done', 'a'])).toEqual([
    ['step.done', 1],
    ['step.started', 1],
  ]);
});

test('a hold on many services is one story, and a like hold placed later is another', () => {
  const placed = (at: number, id: number) => ({
    at,
    position: id,
    service: `fastly:${id}`,
    actor: 'dana',
    action: 'hold.placed',
    summary: 'weight',
  });
  const stories = storiesOf([placed(60_000, 3), placed(0, 2), placed(0, 1)]);
  expect(stories.map(({ entries }) => entries.map(({ position }) => position))).toEqual([[3], [1, 2]]);
});
