import { expect, test } from 'vitest';
import { misfitsOf, observed, unexcused } from './schema.ts';

const item = { type: 'object', additionalProperties: false, required: ['id'], properties: { id: { type: 'string' } } };
const list = { type: 'array', items: item };

test('names each kind of misfit once, by its place', () => {
  expect(misfitsOf(list, [{ id: 'a' }])).toEqual([]);
  const misfits = misfitsOf(list, [{ id: 1 }, { id: 2 }, { name: 'a' }]);
  expect(misfits).toEqual([
    '/N/id must be string',
    "/N must have required property 'id'",
    '/N/name is not in the schema',
  ]);
  expect(unexcused(misfits, [{ misfit: /must/, reason: 'An example' }])).toEqual(['/N/name is not in the schema']);
});

test('shows an exchange, and leaves both bodies to be read', async () => {
  const seen = [];
  const echo = observed(
    async (request) => Response.json({ got: await request.text() }, { status: 201 }),
    (exchange) => seen.push(exchange),
  );
  const response = await echo(new Request('https://cdn.invalid/things', { method: 'POST', body: 'a=1' }));
  expect(await response.json()).toEqual({ got: 'a=1' });
  expect(seen).toMatchObject([
    { method: 'POST', status: 201, request: { body: 'a=1' }, answer: { body: { got: 'a=1' } } },
  ]);
});
