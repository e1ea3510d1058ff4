// The built command, with a distinct secret in every secret field and every credential.
// @module-tag long
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createAkamaiSimulator } from '../../mocks/akamai/simulator.ts';
import { activationResource, propertyResource } from '../../mocks/akamai/terraform.ts';
import { createAzureSimulator } from '../../mocks/azure/simulator.ts';
import { profileResources, resourceOf } from '../../mocks/azure/terraform.ts';
import { createFastlySimulator } from '../../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { environmentOf } from '../providers/akamai/world.ts';
import { driftline } from '../support/command.ts';
import { contentsOf, temporaryFolder } from '../support/files.ts';
import { REAL_CLOCK as clock, startRepair, stopped } from '../support/installation.ts';
import { addressOf, startServing } from '../support/serving.ts';
import { plantInAkamai, plantInAzure, plantInFastly, Secrets } from './planting.ts';

const CHANNELS = ['slack', 'teams', 'pagerduty', 'webhook'];

async function plantInCdns(secrets) {
  const [fastly, akamai, azure] = [createFastlySimulator, createAkamaiSimulator, createAzureSimulator].map((create) =>
    create({ clock, activationMs: 0 }),
  );
  const planted = [
    plantInFastly(fastly.account, secrets),
    plantInAkamai(akamai.account, secrets),
    plantInAzure(azure.account, secrets),
  ];
  const [, { id: property }, { ids }] = planted;
  const { host: _, ...client } = akamai.credentials;
  for (const secret of Object.values(client)) secrets.add(secret);
  return {
    simulators: [fastly, akamai, azure],
    rotate: () => planted.map(({ rotate }) => rotate()),
    resources: () => [
      serviceResource(fastly.account, 'shop'),
      propertyResource(akamai.account, property),
      activationResource(akamai.account, property, 'PRODUCTION'),
      ...profileResources(azure.account, ids.id),
      resourceOf(azure.account, ids.waf),
    ],
    env: {
      ...environmentOf(akamai.credentials, { DRIFTLINE_AKAMAI_URL: await addressOf(akamai.fetch) }),
      DRIFTLINE_AKAMAI_BUDGET_SHARE: '100%',
      FASTLY_API_URL: await addressOf(fastly.fetch),
      FASTLY_API_KEY: secrets.add(fastly.token),
      DRIFTLINE_FASTLY_REPAIR_KEY: secrets.add(fastly.addToken({})),
      DRIFTLINE_AZURE_URL: await addressOf(azure.fetch),
      DRIFTLINE_AZURE_TOKEN: secrets.add(azure.token),
    },
  };
}

/** Channels that show values, and a backend and an identity provider that fail by quoting what they were sent. */
async function plantInSettings({ next }, notified) {
  const receiver = await addressOf(async (request) => {
    notified.push(await request.text());
    return new Response(request.url, { status: request.url.includes('/teams/') ? 404 : 202 });
  });
  const env = {};
  const kept = (value) => {
    const name = `SECRET_${Object.keys(env).length}`;
    env[name] = value;
    return { env: name };
  };
  const quoting = await addressOf(async () =>
    Response.json({ error_description: JSON.stringify(env) }, { status: 500 }),
  );
  const own = {
    pagerduty: { routing_key: kept(next()), events_url: `${receiver}/v2/enqueue` },
    webhook: { url: kept(`${receiver}/${next()}`), secret: kept(`whsec_${next()}`) },
  };
  const [emergencyToken, pushToken] = [next(), next()];
  const configuration = {
    sources: [
      { type: 'file', path: '*.tfstate', passphrase: kept(next()) },
      { type: 'http', address: `${quoting}/state?key=${next()}`, username: 'ci', password: kept(next()) },
      { type: 'push', states: ['ci/*'], token: kept(pushToken) },
    ],
    settle_time: '1s',
    notifications: {
      heartbeat: kept(`${receiver}/${next()}`),
      channels: CHANNELS.map((type) => ({
        ...{ type, values: true, severity: 'low' },
        ...(own[type] ?? { url: kept(`${receiver}/${type}/${next()}`) }),
      })),
    },
    sign_in: {
      ...{ issuer: quoting, client_id: 'driftline', roles: [{ group: 'cdn', role: 'admin' }] },
      ...{ client_secret: kept(next()), emergency_token: kept(emergencyToken) },
    },
  };
  return { configuration, env, emergencyToken, pushToken };
}

test('no secret is in any answer, log, notification, export or stored file', { timeout: 120_000 }, async () => {
  const [secrets, cwd, answers, notified] = [new Secrets(), temporaryFolder(), [], []];
  const cdns = await plantInCdns(secrets);
  const { configuration, emergencyToken, pushToken, ...settings } = await plantInSettings(secrets, notified);
  const env = { ...cdns.env, ...settings.env };
  const recorded = cdns.resources();
  const state = stateDocument(recorded);
  writeFileSync(join(cwd, 'prod.tfstate'), state);
  writeFileSync(join(cwd, 'cut.tfstate'), state.slice(0, state.lastIndexOf('PLANTED') + 32));
  writeFileSync(join(cwd, 'driftline.yaml'), JSON.stringify(configuration));
  expect(secrets.foundIn(state).length).toBeGreaterThan(75);

  const server = await startServing({ cwd, env });
  const { send } = server;
  server.headers = {};
  server.send = async (path, init) => {
    const response = await send(path, init);
    answers.push(await response.clone().text());
    return response;
  };
  expect((await server.send('/auth/login')).status).toBe(502);
  const body = new URLSearchParams({ name: 'Eve', reason: 'Test', token: emergencyToken });
  const [cookie] = (await server.send('/auth/emergency', { method: 'POST', body })).headers
    .get('set-cookie')
    .split(';');
  secrets.add(cookie.split('=')[1]);
  server.headers = { cookie };

  await server.call('/scans', {});
  cdns.rotate();
  const { services } = await server.call('/scans', {});
  expect(services.map(({ verdicts }) => verdicts.health)).toEqual(['drifted', 'drifted', 'drifted', 'drifted']);
  const readEverything = async () => {
    for (const { provider, id } of services) {
      const at = `/api/services/${provider}/${encodeURIComponent(id)}`;
      for (const path of ['', '/configuration', `/moment?at=${Date.now() - 1}`, '/comparison?before=v1&after=v2'])
        await server.send(at + path);
      await server.call(`${at.slice(4)}/code`, {});
    }
    const lists = ['fleet', 'session', 'timeline', 'holds', 'sources', 'notifications', 'imports', 'credentials'];
    const files = ['episodes', 'audit/export'].flatMap((path) => [`${path}?format=csv`, path]);
    for (const path of [
      ...lists,
      ...files,
      'changes',
      'fleet/overview',
      'fleet/services',
      'write-access',
      'reviews',
      '../metrics',
    ])
      expect((await server.send(`/api/${path}`)).status, path).toBe(200);
  };
  await readEverything();

  const plan = planDocument(cdns.resources(), recorded, { stored: recorded });
  const push = (path, body) =>
    server.send(`/api/${path}`, { method: 'PUT', body, headers: { authorization: `Bearer ${pushToken}` } });
  const { id: review } = await (await push('reviews/plan.json', plan)).json();
  await server.call(`/reviews/${review}`);
  expect((await push('reviews/cut.json', plan.slice(0, plan.lastIndexOf('PLANTED') + 32))).status).toBe(422);
  for (const channel of CHANNELS) await server.call('/notifications/test', { channel });

  const repairAll = () =>
    Promise.all(
      services.map(async ({ provider, id }) => {
        const offer = provider === 'akamai' ? 'restore-rules-draft' : 'restore';
        return (await stopped(server, await startRepair(server, offer, { provider, id }))).status;
      }),
    );
  const detail = secrets.all.join(' ');
  const refusal = { msg: 'Bad request', title: 'Bad request', detail, error: { code: 'BadRequest', message: detail } };
  const mends = cdns.simulators.flatMap(({ faults }) =>
    ['PUT', 'PATCH', 'POST'].map((method) => faults.on({ method, path: /./ }).respond(400, { body: refusal })),
  );
  expect(await repairAll()).toEqual(['failed', 'failed', 'failed', 'failed']);
  for (const mend of mends) mend();
  expect(await repairAll()).toEqual(['succeeded', 'succeeded', 'succeeded', 'succeeded']);

  cdns.rotate();
  writeFileSync(join(cwd, 'plan.json'), plan);
  const commands = [['check', '--format', 'json'], ['check'], ['review', 'plan.json'], ['inspect', 'plan.json']];
  const printed = await Promise.all(commands.map((args) => driftline(args, { cwd, env })));
  expect((await push('states/ci/edge', state)).status).toBe(200);
  for (const { faults } of cdns.simulators) faults.on({ path: /./ }).respond(403, { body: refusal });
  await server.call('/scans', {});
  await server.call('/sources/test', {});
  await readEverything();
  await expect.poll(() => notified.join(), { timeout: 30_000 }).toContain('shop');
  await driftline(['backup', 'backup.gz'], { cwd });
  const stored = contentsOf(join(cwd, '.driftline'));
  await server.signal();

  const places = {
    ...{
      answers: answers.join(),
      log: server.log,
      notified: notified.join(),
      printed: JSON.stringify(printed),
      stored,
    },
    backup: String(gunzipSync(readFileSync(join(cwd, 'backup.gz')))),
  };
  for (const [place, text] of Object.entries(places)) {
    expect(text, place).toContain('shop');
    // PagerDuty takes its key in the body.
    const allowed = place === 'notified' ? [env.SECRET_0] : [];
    expect.soft(secrets.foundIn(text), place).toEqual(allowed);
  }
});
