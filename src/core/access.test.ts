import { expect, test } from 'vitest';
import { type Identity, whyForbidden } from './access.ts';

test('an operator who is limited by label is told what the role covers', () => {
  const ana: Identity = {
    name: 'ana',
    role: 'operator',
    grants: [{ role: 'viewer' }, { role: 'operator', labels: ['staging'] }],
  };
  expect(whyForbidden(ana, { labels: ['staging'] })).toBeUndefined();
  expect(whyForbidden(ana, { labels: ['production'] })).toMatch(/on this service, and yours covers only staging/);
  expect(whyForbidden(ana)).toMatch(/on every service/);
  expect(whyForbidden({ name: 'vic', role: 'viewer' }, { labels: ['staging'] })).toMatch(/may only view/);
});
