import { expect, test } from 'vitest';
import { SHAPES } from './layouts.ts';
import { unmodelledIn } from './unread.ts';

test('finds a property of one action although another kind of action reads that name', () => {
  const actions = [
    { name: 'UrlRewrite', parameters: { sourcePattern: '/a', destination: '/b', headerName: 'X-New' } },
    { name: 'ModifyResponseHeader', parameters: { headerAction: 'Overwrite', headerName: 'X-Frame', value: 'DENY' } },
  ];
  const found = unmodelledIn(SHAPES.rule.fields, { order: 1, conditions: [], actions });
  expect(found.map(({ property }) => property)).toEqual([expect.stringMatching(/headerName$/)]);
});
