import { expect, test } from 'vitest';
import { authorizationResource } from '../../../mocks/fastly/authorizations/terraform.ts';
import { changed, hazardsOf } from '../../support/review.ts';
import { fastly } from '../cdns/fastly.ts';
import { describeFamily, type FamilyCases, familyWorld } from './suite.ts';

const grant = (account, user_id) =>
  account.authorizations.create({ service_id: 'shop', user_id, permission: 'purge_select' });

const AUTHORIZATIONS: FamilyCases = {
  cdn: fastly,
  arrange: ({ account }) => ({ ids: [grant(account, 'dana')] }),
  resources: ({ account, ids }) => ids.map((id) => authorizationResource(account, id)),
  calls: /^\/service-authorizations/,
  grant: /superuser/,
  types: {
    fastly_service_authorization: {
      edit: {
        make: ({ account, ids }) => account.authorizations.update(ids[0], { permission: 'full' }),
        finds: 'changed permission',
      },
      remove: ({ account, ids }) => account.authorizations.delete(ids[0]),
      stranger: ({ account }) => grant(account, 'stray'),
      destroying: 'fastly/service-authorization-destroyed',
    },
  },
};

describeFamily("Fastly's service authorizations", AUTHORIZATIONS);

test('one that Fastly still answers for after its deletion is missing', async () => {
  const world = await familyWorld(AUTHORIZATIONS);
  world.account.authorizations.update(world.ids[0], { deleted_at: '2026-01-01T00:00:00Z' });
  const { statuses, report } = await world.scan(world.ids[0]);
  expect(statuses).toEqual(['missing']);
  expect(report.unrepairable[0].reason).toMatch(/Remove it from state/);
});

test('250 take three calls', async () => {
  const world = await familyWorld(AUTHORIZATIONS);
  for (let user = 1; user < 250; user++) world.ids.push(grant(world.account, `user${user}`));
  world.record();
  await world.scan();
  expect(world.fastly.requests.all().filter(({ path }) => AUTHORIZATIONS.calls.test(path))).toHaveLength(3);
});

test.each([
  ['full', ['medium fastly/access-widened']],
  ['read_only', []],
])('a plan that gives the permission %s', async (permission, expected) => {
  const { recorded, ids } = await familyWorld(AUTHORIZATIONS);
  expect(await hazardsOf(recorded, changed(recorded, ids[0], { permission }))).toEqual(expected);
});
