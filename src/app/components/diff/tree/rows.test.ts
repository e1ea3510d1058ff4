import { expect, test } from 'vitest';
import type { Difference } from '../../../../core/diff/difference.ts';
import type { Branch } from '../../../../core/diff/report.ts';
import { placeIn, rowsOf, type TreeRow } from './rows.ts';

function branch(path: string, ...children: Branch[]): Branch {
  return { path: path.split('/'), status: 'same', detail: '', children };
}

function difference(path: string, kind: Difference['kind'] = 'changed'): Difference {
  return { path: path.split('/'), kind, severity: 'medium' };
}

function print(row: TreeRow): string {
  const indent = ' '.repeat(row.depth);
  if (row.kind === 'run') return `${indent}${row.length} unchanged`;
  return row.kind === 'branch' ? `${indent}${row.node.branch.path.at(-1)}` : `${indent}* ${row.difference.path.at(-1)}`;
}

const TREE = branch(
  'rules',
  branch('rules/A'),
  branch('rules/B', branch('rules/B/Inner')),
  branch('rules/Offload', branch('rules/Offload/Static'), branch('rules/Offload/Fonts')),
);

test('a difference belongs to the deepest branch, and the rest is folded', () => {
  const hostname = difference('hostnames/www');
  const { root, outside } = placeIn(TREE, [difference('rules/Offload/Static/behaviors/caching/ttl'), hostname]);

  expect(rowsOf(root, new Map()).map(print)).toEqual([
    'rules',
    ' 2 unchanged',
    ' Offload',
    '  Static',
    '   * ttl',
    '  Fonts',
  ]);
  expect(outside).toEqual([hostname]);
});

test('a removed subtree is one line, unless something moved out of it', () => {
  const lines = (...others: Difference[]): string[] =>
    rowsOf(placeIn(TREE, [difference('rules/Offload', 'removed'), ...others]).root, new Map()).map(print);

  expect(lines()).toEqual(['rules', ' 2 unchanged', ' Offload']);
  expect(lines(difference('rules/Offload/Fonts', 'moved')).slice(3)).toEqual(['  Fonts', '   * Fonts']);
});

test('a run opens to its branches, each still folded', () => {
  const { root } = placeIn(TREE, [difference('rules/Offload', 'removed')]);
  const run = rowsOf(root, new Map()).find(({ kind }) => kind === 'run');

  expect(rowsOf(root, new Map([[run?.key ?? '', true]])).map(print)).toEqual([
    'rules',
    ' 2 unchanged',
    ' A',
    ' B',
    ' Offload',
  ]);
});

test('one change among 1,500 branches takes five lines', () => {
  const wide = branch('rules', ...Array.from({ length: 1500 }, (_, index) => branch(`rules/${index}`)));
  const { root } = placeIn(wide, [difference('rules/700/name')]);

  expect(rowsOf(root, new Map()).map(print)).toEqual(['rules', ' 700 unchanged', ' 700', '  * name', ' 799 unchanged']);
});
