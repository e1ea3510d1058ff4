import { describe, expect, it } from 'vitest';
import { SUBSCRIPTION } from './ids.ts';
import { createHarness, ORIGIN } from './testing/harness.ts';

const LOG = `${ORIGIN}/subscriptions/${SUBSCRIPTION}/providers/Microsoft.Insights/eventtypes/management/values`;
const LAG_MS = 120_000;

function since(instant, group = 'rg-edge') {
  const filter = `eventTimestamp ge '${new Date(instant).toISOString()}' and resourceGroupName eq '${group}'`;
  return `${LOG}?api-version=2015-04-01&$filter=${filter}`;
}

describe('the activity log', () => {
  it('tells who changed what, after its lag and only for the group that is asked for', async () => {
    const { call, clock, account, shop } = createHarness();
    clock.advance(60_000);
    const start = clock.now();
    account.as('dana@example.com').delete(shop.domain('spare'));
    expect((await call('GET', since(start))).body).toEqual({ value: [] });
    clock.advance(LAG_MS);
    expect((await call('GET', since(start))).body.value).toMatchObject([
      { caller: 'dana@example.com', status: { value: 'Succeeded' }, resourceId: shop.domain('spare').toUpperCase() },
      { caller: 'dana@example.com', status: { value: 'Started' }, authorization: { scope: shop.domain('spare') } },
    ]);
    expect((await call('GET', since(start, 'other'))).body).toEqual({ value: [] });
  });

  it("has a row for each stage of an API write, under the token's caller", async () => {
    const { call, clock, shop, client, failNextOperation } = createHarness();
    clock.advance(60_000);
    const start = clock.now();
    failNextOperation(/east$/);
    await call('PATCH', shop.origin('web', 'east'), { properties: { weight: 5 } });
    clock.advance(LAG_MS + 10_000);
    const rows = (await call('GET', since(start))).body.value;
    expect(rows.map(({ status, caller }) => [status.value, caller])).toEqual(
      ['Failed', 'Accepted', 'Started'].map((status) => [status, client.clientId]),
    );
    expect(new Set(rows.map(({ correlationId }) => correlationId)).size).toBe(1);
    expect(new Set(rows.map(({ eventDataId }) => eventDataId)).size).toBe(3);
  });

  it('refuses a query without a start, one from over 90 days ago, and a role without the permission', async () => {
    const { call, clock, addToken } = createHarness();
    const answers = await Promise.all([
      call('GET', `${LOG}?api-version=2015-04-01`),
      call('GET', since(clock.now() - 91 * 86_400_000)),
      call('GET', since(clock.now()), undefined, addToken({ readsActivity: false })),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([400, 400, 403]);
  });
});
