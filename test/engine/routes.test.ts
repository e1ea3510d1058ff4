// Every route in the OpenAPI document, as each kind of caller.
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { ROUTES } from '../../src/proxy/routes/index.ts';
import { createTeam, PUSH_TOKEN } from '../support/team.ts';

// Written out, so that a route cannot be opened up by changing its own definition alone.
const POSTS_THAT_CHANGE_NOTHING = [
  'POST /scans',
  'POST /services/{provider}/{id}/code',
  'POST /services/{provider}/{id}/unmatched',
  'POST /session/end',
];
const FOR_ADMINS = [
  'GET /credentials',
  'POST /credentials/{id}/revoke',
  'POST /credentials/{id}/resume',
  'POST /tokens',
];
const FOR_PIPELINES = ['PUT /reviews/{name}', 'PUT /states/{name}'];

async function setUp() {
  const team = await createTeam();
  await team.scan();
  const document = await (await team.signIn('vic', 'viewer')).call('/openapi.json');
  const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  /** The routes that answer with one of these statuses. Each gets a caller of its own, since one signs out. */
  const answering = async (statuses, newCaller, headers) => {
    const found = [];
    for (const route of routes) {
      const [method, path] = route.split(' ');
      const filled = path.replace('{provider}', 'fastly').replace('{id}', 'shop').replace('{name}', 'ci/edge');
      const response = await (await newCaller()).send(method, `/api${filled}`, { headers });
      await response.body.cancel();
      expect(response.status, route).toBeLessThan(500);
      if (statuses.includes(response.status)) found.push(route);
    }
    return found;
  };
  return { team, document, routes, answering };
}

test('the document is valid OpenAPI, and has every route', async () => {
  const { document, routes } = await setUp();
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  expect(routes).toEqual(expect.arrayContaining([...POSTS_THAT_CHANGE_NOTHING, ...FOR_ADMINS, ...FOR_PIPELINES]));
  expect(routes).toHaveLength(ROUTES.length);
});

test('nobody gets anything, with no token or a wrong one', async () => {
  const { team, routes, answering } = await setUp();
  for (const caller of [team.nobody, team.bearer('wrong'), team.bearer(`dl_${'0'.repeat(64)}`)])
    expect(await answering([401], () => caller)).toEqual(routes);
});

test('a viewer reads, and changes nothing', async () => {
  const { team, routes, answering } = await setUp();
  const isAllowed = (route) =>
    (route.startsWith('GET') && !FOR_ADMINS.includes(route)) ||
    POSTS_THAT_CHANGE_NOTHING.includes(route) ||
    route === 'PUT /plans/{name}';
  expect(await answering([401, 403], () => team.signIn('vic', 'viewer'))).toEqual(
    routes.filter((route) => !isAllowed(route)),
  );
});

test('an operator may do all but manage access, and an admin that too', async () => {
  const { team, answering } = await setUp();
  expect(await answering([401, 403], () => team.signIn('ana', 'operator'))).toEqual(FOR_ADMINS);
  expect(await answering([401, 403], () => team.signIn('ada', 'admin'))).toEqual([]);
});

test('a push token only hands files in', async () => {
  const { team, routes, answering } = await setUp();
  expect(await answering([403], () => team.bearer(PUSH_TOKEN))).toEqual(
    routes.filter((route) => !FOR_PIPELINES.includes(route)),
  );
});

test.each([
  { host: 'evil.example.com' },
  { host: 'evil.example.com', 'x-forwarded-host': 'ops.example.com' },
  { origin: 'https://evil.example.com' },
  { origin: 'http://ops.example.com' },
  { origin: 'null' },
])('even an admin is refused everywhere with %o', async (headers) => {
  const { team, routes, answering } = await setUp();
  const admin = await team.signIn('ada', 'admin');
  expect(await answering([403], () => admin, headers)).toEqual(routes);
});
