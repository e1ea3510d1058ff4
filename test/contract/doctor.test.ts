// The first user must be able to tell what broke, and to say so without giving anything away.

import { expect, test } from 'vitest';
import { runDoctor } from '../../src/engine/doctor/doctor.ts';
import { supportFileOf } from '../../src/engine/doctor/support-file.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { connectedTo } from '../support/review.ts';
import { frontDoor } from './cdns/azure.ts';
import { fastly } from './cdns/fastly.ts';
import { onEveryCdn } from './contract.ts';

/** `rewrite` changes the JSON of each answer. */
async function doctor(world, { rewrite = (body) => body, ...more } = {}) {
  const { environment, transport } = connectedTo(world);
  const fetch = async (request) => {
    const response = await transport.fetch(request);
    const text = await response.text();
    return new Response(text && JSON.stringify(rewrite(JSON.parse(text), request)), response);
  };
  const states = world.states.map((state) => ({ ...state, name: 'planted.tfstate' }));
  const sources = [{ ...memorySource('planted source', () => states), type: 'file' }];
  const options = { sources, providers: PROVIDERS, environment, transport: { ...transport, fetch }, ...more };
  const doctorReport = await runDoctor(options, { keepsCalls: true });
  const { checks } = doctorReport.subjects.find(({ scope }) => scope === 'connection');
  const having = (status) => checks.filter((check) => check.status === status).map(({ message }) => message);
  const file = JSON.parse(JSON.stringify(supportFileOf(doctorReport, { driftline: '1' })));
  return { ok: having('ok'), warnings: having('warning'), failed: having('failed'), file, environment };
}

onEveryCdn('one service of a kind is read from end to end, and drift is no failure', async (createWorld) => {
  const world = await createWorld();
  world.writeState(world.resources(), world.addServices(5).resources);
  world.origin.set('moved.example.com');
  const { ok, warnings, failed, file } = await doctor(world);

  expect({ warnings, failed }).toEqual({ warnings: [], failed: [] });
  expect(ok.filter((message) => /profile|service “|Property/.test(message))).toEqual([
    expect.stringContaining('was read from end to end'),
  ]);
  const [{ calls }] = file.connections;
  expect(calls.some(({ call }) => world.deepReads.test(call))).toBe(true);
  expect(world.simulator.requests.writes()).toEqual([]);
});

onEveryCdn('a part that cannot be read is named, although the credentials work', async (createWorld) => {
  const world = await createWorld();
  world.simulator.faults.on({ path: world.deepReads }).respond(403);
  const { failed, file } = await doctor(world);
  expect(failed[0]).toMatch(new RegExp(`“${world.name}”: its configuration could not be read.*HTTP 403`));
  const [{ services, calls }] = file.connections;
  expect(services[0].setbacks).toContainEqual({ part: 'configuration', status: 'failed' });
  expect(calls.map(({ status }) => status)).toContain(403);
});

// Akamai's history comes from the very calls that say what is served.
test.each([
  [fastly, /\/events/],
  [frontDoor, /eventtypes/],
])('history that cannot be read only warns: $name', async ({ createWorld }, path) => {
  const world = await createWorld();
  world.simulator.faults.on({ path }).respond(403);
  const { warnings, failed } = await doctor(world);
  expect(warnings).toContainEqual(expect.stringContaining('its history could not be read'));
  expect(failed).toEqual([]);
});

onEveryCdn('refused credentials are told once', async (createWorld) => {
  const world = await createWorld();
  world.simulator.faults.on({ path: /./ }).respond(401, { body: '{}' });
  expect((await doctor(world)).failed.filter((message) => message.includes('401'))).toHaveLength(1);
});

function planted(value) {
  if (Array.isArray(value)) return value.map(planted);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, planted(inner)]);
  return { ...Object.fromEntries(entries), planted: { plantedToo: ['planted', 987_654_321] } };
}

/** The names, ids, hosts and secrets in a state. Short words are left out, as some are fields' names too. */
function namesIn({ states, name, service }) {
  const texts = [];
  JSON.parse(states[0].text, (key, value) => {
    if (typeof value === 'string' && /(^|_)(id|name|address|token|cname_from)$/.test(key)) texts.push(value);
    return value;
  });
  return [
    `"${name}`,
    `/${name}`,
    service.id,
    'example.com',
    'SECRET-',
    ...texts.filter((text) => /\d|\W/.test(text) && text.length > 5),
  ];
}

onEveryCdn('no name, value or error text reaches the support file', async (createWorld) => {
  const world = await createWorld();
  const refusal = { msg: 'planted', title: 'planted', type: 'planted', error: { code: 'planted', message: 'planted' } };
  const runs = [await doctor(world, { rewrite: planted })];
  for (const status of [200, 400, 500]) {
    const mend = world.simulator.faults
      .on({ path: world.deepReads })
      .respond(status, { body: JSON.stringify(refusal) });
    runs.push(await doctor(world));
    mend();
  }
  const text = JSON.stringify(runs.map(({ file }) => file));
  const names = [...namesIn(world), ...Object.values(runs[0].environment), 'planted', '987654321', '.invalid'];
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => text.toLowerCase().includes(name.toLowerCase()))).toEqual([]);

  const [rich, misread, , broken] = runs.map(({ file }) => file.connections[0].calls);
  const places = rich.flatMap(({ shape }) => Object.keys(shape));
  expect(places).toContainEqual(expect.stringMatching(/\.(connect_timeout|behaviors|originHostHeader)$/));
  expect(places).toContainEqual(expect.stringMatching(/\.\*\.\*\[\]$/));
  expect(misread).toContainEqual(expect.objectContaining({ notUnderstood: expect.stringMatching(/was expected/) }));
  expect(broken).toContainEqual(expect.objectContaining({ status: 500 }));
});

onEveryCdn('a bug is reported by where it happened, and not by what it said', async (createWorld) => {
  const world = await createWorld();
  function brokenRecords() {
    throw new TypeError('planted\n    at planted (planted.js:1:1)');
  }
  const providers = PROVIDERS.map((provider) => ({
    ...provider,
    connect: (connectionContext) => Object.assign(provider.connect(connectionContext), { records: brokenRecords }),
  }));
  const { failed, file } = await doctor(world, { providers });
  expect(failed[0]).toContain('a fault of its own');
  expect(file.connections[0].services[0].setbacks[0].frames[0]).toMatch(/^[\w.]*brokenRecords doctor\.test\.ts:\d+$/);
  expect(JSON.stringify(file)).not.toContain('planted');
});
