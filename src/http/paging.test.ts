import { expect, test } from 'vitest';
import { allPages, queryOfLink } from './paging.ts';
import { Absent, ifAbsent } from './refusal.ts';

/** A list that gives `answers` in turn, and starts again after the last. */
function listOf(...answers) {
  const asked = [];
  const page = async (at, what) => {
    const answer = answers[(asked.push(at) - 1) % answers.length];
    if (answer === 404) throw new Absent(`It refused to ${what}.`, 404);
    return answer;
  };
  return { label: 'It', what: 'list', keyOf: String, page, asked };
}

test('every page is read, empty ones behind a token too', async () => {
  const list = listOf({ items: [1], next: 'a' }, { items: [], next: 'b' }, { items: [2], next: '' });
  expect(await allPages(list)).toEqual([1, 2]);
  expect(list.asked).toEqual([undefined, 'a', 'b']);
});

test('no page is read beyond the limit', async () => {
  const list = listOf({ items: [1, 2], next: 2 }, { items: [3, 4], next: 3 });
  expect(await allPages(list, 3)).toEqual([1, 2, 3]);
  expect(list.asked).toHaveLength(2);
});

test.each([
  ['an item shows on two pages', { items: [1, 2], next: 2 }, { items: [2] }],
  ['the total changes', { items: [1], next: 2, total: 3 }, { items: [3], total: 2 }],
  ['a counted page is empty but not the last', { items: [1], next: 2 }, { items: [], next: 3 }],
])('when %s, the list is read once more and then fails', async (_, ...shifted) => {
  expect(await allPages(listOf(...shifted, { items: [1, 2, 3] }))).toEqual([1, 2, 3]);
  const list = listOf(...shifted);
  await expect(allPages(list)).rejects.toThrow('overlap');
  expect(list.asked).toHaveLength(4);
});

test('a list fails that goes round in a circle, or on for ever', async () => {
  for (const next of ['again', 0])
    await expect(allPages({ ...listOf({ items: [], next }), keyOf: undefined })).rejects.toThrow('never ends');
  let asked = 0;
  const page = async () => ({ items: [], next: `after ${++asked}` });
  await expect(allPages({ ...listOf(), page })).rejects.toThrow('never ends');
  expect(asked).toBe(1000);
});

test('only the first page can say that a list is absent', async () => {
  expect(await allPages(listOf(404)).catch(ifAbsent)).toBeUndefined();
  await expect(allPages(listOf({ items: [1], next: 2 }, 404)).catch(ifAbsent)).rejects.toThrow('list, page 2');
});

test("a link is followed only to the list's own address", () => {
  const list = { label: 'It', origin: 'https://api.invalid', path: '/things' };
  expect(queryOfLink('https://api.invalid/Things?skip=2', list)).toEqual({ skip: '2' });
  for (const link of ['https://other.invalid/things', 'http://api.invalid/things', 'https://api.invalid/keys', '?a'])
    expect(() => queryOfLink(link, list)).toThrow('another address');
});
