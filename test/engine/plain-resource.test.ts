// A CDN that has nothing but one plain row, to show that the kit does the rest.
import { expect, test } from 'vitest';
import { z } from 'zod';
import { bool, int, text } from '../../src/core/value/fields.ts';
import { answersBy } from '../../src/http/error-rules.ts';
import { defineCdn } from '../../src/providers/kit/cdn.ts';
import { defineKinds } from '../../src/providers/kit/kinds.ts';
import { objectAt } from '../../src/providers/kit/read/plain.ts';
import { runToEnd } from '../support/repairs.ts';
import { createWorld } from '../support/world.ts';

const alert = {
  noun: 'alert',
  types: { acme_alert: [] },
  fields: { name: text(), threshold: int({ api: 'limit' }), enabled: bool(), source: text() },
  plain: objectAt({
    path: ({ id }) => ['alerts', id],
    query: () => ({ team: 'edge' }),
    schema: z.looseObject({ name: z.string() }),
    write: {
      method: 'PUT',
      fields: ['name', 'threshold', 'enabled'],
      body: (changed, live) => ({ json: { ...live, ...changed } }),
    },
  }),
};

const acme = defineCdn({
  name: 'acme',
  label: 'Acme',
  capabilities: {},
  intervalMs: 15_000,
  settings: {},
  kinds: defineKinds({ alert }),
  hazards: { rules: [] },
  endpoint: () => ({
    label: 'Acme',
    baseUrl: 'https://acme.invalid',
    allowList: ['GET /alerts/*', 'PUT /alerts/*'],
    rates: { read: { perMinute: 600, burst: 100 } },
    sign: () => ({}),
  }),
  answers: answersBy({ label: 'Acme', problemIn: () => undefined, forbidden: {} }),
  reader: () => ({ scanCost: () => ({ quietCalls: 1 }), list: async () => ({ items: [], unread: [] }) }),
  writes: {},
});

const APPLIED = { name: 'errors', limit: 5, enabled: true, source: 'logs', unknownToDriftline: 'kept' };

async function driftedBy(change, sensitive: string[] = []) {
  const api = { alert: { ...APPLIED, ...change }, writes: 0, losesAnswer: false };
  const fetch = async (request: Request) => {
    if (request.url !== 'https://acme.invalid/alerts/a1?team=edge') return Response.json({}, { status: 400 });
    if (request.method === 'GET') return Response.json(api.alert);
    Object.assign(api, { alert: await request.json(), writes: api.writes + 1 });
    return Response.json(api.alert, { status: api.losesAnswer ? 500 : 200 });
  };
  const world = await createWorld();
  world.service = { provider: 'acme', id: 'a1' };
  world.restart({ providers: [acme], transport: { fetch, clock: world.clock } });
  const attributes = { id: 'a1', name: 'errors', threshold: 5, enabled: true, source: 'logs' };
  const sensitive_attributes = sensitive.map((value) => [{ type: 'get_attr', value }]);
  const instances = [{ attributes, sensitive_attributes }];
  world.writeState({ mode: 'managed', type: 'acme_alert', name: 'errors', instances });
  const { report } = await world.scan();
  const prepare = () => world.engine.repairs.prepare({ service: world.service, offer: 'restore' }, 'ana');
  return { world, api, report, prepare, prepareUndo: ({ id }) => world.engine.repairs.prepareUndo(id, 'ana') };
}

test('is restored with one write although the answer is lost, and that is undone', async () => {
  const drift = { limit: 500, enabled: false };
  const { world, api, prepare, prepareUndo } = await driftedBy(drift);
  api.losesAnswer = true;
  const repair = await runToEnd(world, await prepare());
  expect([repair.status, api.alert, api.writes]).toEqual(['succeeded', APPLIED, 1]);
  expect((await runToEnd(world, await prepareUndo(repair))).status).toBe('succeeded');
  expect(api.alert).toEqual({ ...APPLIED, ...drift });
});

test('writes a number or a flag that state marks as sensitive in its own type', async () => {
  const { world, api, prepare } = await driftedBy({ limit: 500, enabled: false }, ['threshold', 'enabled']);
  const repair = await runToEnd(world, await prepare());
  expect([repair.status, api.alert]).toEqual(['succeeded', APPLIED]);
});

test('is not undone over a later change', async () => {
  const { world, api, prepare, prepareUndo } = await driftedBy({ limit: 500 });
  const repair = await runToEnd(world, await prepare());
  api.alert.limit = 7;
  expect((await prepareUndo(repair)).blocker).toMatch(/Someone changed threshold of the alert/);
});

test('says that a field which no write sets takes an apply', async () => {
  const { report } = await driftedBy({ source: 'metrics' });
  expect([report.offers, report.unrepairable]).toEqual([
    [],
    [expect.objectContaining({ reason: expect.stringMatching(/cannot set source.*Run an apply/) })],
  ]);
});
