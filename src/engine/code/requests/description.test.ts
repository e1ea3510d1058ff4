import { expect, test } from 'vitest';
import { describeKeep } from './description.ts';

test('what is left out for being shared names the other instances', () => {
  const shared = {
    address: 'module.site["shop"].t.r',
    difference: { path: ['port'] },
    reason: 'It is shared.',
    instances: ['module.site["blog"].t.r'],
  };
  expect(describeKeep({ name: 'shop', kept: [], fellBack: [shared] })).toContain('module.site["blog"].t.r');
});
