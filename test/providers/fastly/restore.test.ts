// Restoring what a Fastly version holds, and undoing that. test/conformance has the round trip of each field.

import { hash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { dictionaryItemsResource, serviceResource } from '../../../mocks/fastly/terraform.ts';
import { stackExport, stackResource } from '../../../mocks/formats/pulumi.ts';
import { subjectOf } from '../../../src/core/diff/keys.ts';
import { offersUndo } from '../../../src/core/repair/effect.ts';
import { HOUR } from '../../../src/core/time/clock.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { contentsOf, temporaryFolder } from '../../support/files.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createWorld, EAST, SHOP } from '../../support/world.ts';
import { served } from './versions.ts';

const CORS = { name: 'cors', type: 'request', action: 'set', dst: 'http.A', request_condition: 'is/static' };
const WEIGHT = `backend > ${EAST} > weight`;
const weigh = (weight) => ({ backend: [{ name: EAST, weight }] });
const removing =
  (...objects) =>
  (draft) => {
    for (const [kind, name] of objects) draft.remove(kind, name);
  };

async function drifted(edit, options = {}) {
  const world = await createWorld(options);
  const intended = served(world);
  world.account.change('shop', edit);
  await world.scan();
  return Object.assign(world, { intended });
}

/** Prepares an offer for the differences at these paths, or with none for what Driftline proposes. */
async function prepare(world, paths = undefined, offer = 'restore') {
  const { report } = await world.scan();
  const selection = paths?.map((path) => subjectOf(report.resources[0].key, { path: path.split(' > ') }));
  return world.engine.repairs.prepare({ service: world.service, offer, selection }, 'ana');
}

async function succeed(world, prepared) {
  const repair = await runToEnd(world, await prepared);
  expect(repair.message ?? repair.status).toBe('succeeded');
  return repair;
}

const restore = (world, ...choice) => succeed(world, prepare(world, ...choice));
const prepareUndo = (world, { id }) => world.engine.repairs.prepareUndo(id, 'ben');
const cameAlong = ({ plan }) =>
  plan.changes.flatMap(({ path, neededBecause }) => (neededBecause ? `${path.join(' > ')}: ${neededBecause}` : []));
const reasons = async (world) => (await world.scan()).report.unrepairable.map(({ reason }) => reason);

describe('a restore', () => {
  test('writes only the ticked field, in place, and says what traffic notices', async () => {
    const world = await drifted({ backend: [{ name: EAST, weight: 9, port: 8080, comment: 'hotfix' }] });
    const { plan } = await restore(world, [WEIGHT]);
    expect(world.writes()).toEqual([
      'PUT /version/2/clone',
      `PUT /version/3/backend/${EAST}`,
      'PUT /version/3/lock',
      'PUT /version/3/activate',
    ]);
    expect(world.account.object('shop', 'backend', EAST)).toMatchObject({ weight: 99, port: 8080, comment: 'hotfix' });
    expect(plan).toMatchObject({ needsTypedName: false, effect: expect.stringContaining(`“${EAST}” 99%, “west” 1%`) });
  });

  test("clones what is served, and leaves out a draft's work", async () => {
    const world = await drifted({ header: [{ name: 'HSTS', src: '"max-age=0"' }] });
    world.account.draft('shop', { backend: [{ name: 'unfinished', address: 'example.com' }] });
    await restore(world);
    expect([world.account.activeVersion('shop'), served(world)]).toEqual([4, world.intended]);
  });

  test('keeps image settings that state lacks, and does not go back to the older version', async () => {
    const world = await drifted({ ...weigh(9), imageOptimizer: { webp: true } });
    await restore(world);
    expect(world.account.version('shop')).toMatchObject({ number: 3, imageOptimizer: { webp: true } });
  });

  test("leaves what only live has unless asked, and Fastly's own objects always", async () => {
    const world = await drifted({
      ...weigh(9),
      header: [CORS],
      dictionary: [{ name: 'Edge_Security' }],
      snippet: [{ name: 'ngwaf_config_init', type: 'init', dynamic: true }],
    });
    await restore(world);
    expect((await world.scan()).paths).toEqual(['added header > cors']);
    expect((await prepare(world)).blocker).toMatch(/Nothing is chosen/);

    expect((await restore(world, undefined, 'restore-all')).plan.needsTypedName).toBe(true);
    expect((await world.scan()).paths).toEqual([]);
    expect(Object.keys(served(world))).toEqual(
      expect.arrayContaining(['dictionary Edge_Security', 'snippet ngwaf_config_init']),
    );
  });

  test('leaves out what is held or ignored', async () => {
    const policy = { ...NO_POLICY, ignores: [{ service: 'shop', path: ['default_ttl'], reason: 'Tuned.' }] };
    const world = await drifted({ ...weigh(9), settings: { default_ttl: 1, default_host: 'a.example' } }, { policy });
    await hold(world, WEIGHT);
    const { plan } = await restore(world);
    expect(plan.changes.map(({ path }) => path)).toEqual([['default_host']]);
  });

  test('of a weight to 0 needs the name typed', async () => {
    const service = { ...SHOP, backend: SHOP.backend.map((one) => (one.name === EAST ? { ...one, weight: 0 } : one)) };
    const world = await drifted(weigh(100), { service });
    expect((await restore(world)).plan.needsTypedName).toBe(true);
    expect(served(world)).toEqual(world.intended);
  });

  test('recreates an object with what state does not record, and keeps a 0 apart from nothing', async () => {
    const service = {
      ...SHOP,
      healthcheck: [{ name: 'ping', comment: 'Ask the origin team' }],
      cache_settings: [{ name: 'never', ttl: 0 }, { name: 'unset' }],
      response_object: [{ name: 'blank', response: '' }],
    };
    const gone = removing(
      ['healthcheck', 'ping'],
      ['cache_settings', 'never'],
      ['cache_settings', 'unset'],
      ['response_object', 'blank'],
    );
    const world = await drifted(gone, { service });
    await restore(world);
    expect(served(world)).toEqual(world.intended);
  });

  test.each([
    ['fastly_service_v1', (world) => world.writeState(serviceResource(world.account, 'shop', { legacy: true }))],
    [
      'a Pulumi stack',
      (world) => {
        world.states[0].text = stackExport([stackResource(serviceResource(world.account, 'shop'), { sparse: true })]);
      },
    ],
  ])('works from %s', async (_, write) => {
    const backend = SHOP.backend.map((one) => ({ ...one, keepalive_time: 30 }));
    const world = await createWorld({ service: { ...SHOP, backend } });
    const intended = served(world);
    write(world);
    world.account.change('shop', removing(['backend', EAST], ['logging/datadog', 'dd'], ['header', 'HSTS']));
    await restore(world);
    expect(served(world)).toEqual(intended);
  });

  async function withItemToRestore() {
    const world = await createWorld();
    world.writeState(serviceResource(world.account, 'shop'), dictionaryItemsResource(world.account, 'shop', 'flags'));
    world.account.putItems('shop', 'flags', { beta: 'off' });
    await world.scan();
    return { world, repair: await world.prepare('restore') };
  }

  test('shows the dictionary item that moved after its review', async () => {
    const { world, repair } = await withItemToRestore();
    world.account.putItems('shop', 'flags', { beta: 'half' });
    expect(await world.confirm(repair)).toMatchObject({
      status: 'lapsed',
      moved: [{ label: expect.stringMatching(/items › beta$/), before: '"off"', after: '"half"' }],
    });
  });

  test('offers no undo of an item that someone else put back first', async () => {
    const { world, repair } = await withItemToRestore();
    const mend = world.fastly.faults.on({ method: 'PATCH', path: /items/ }).respond(429);
    const stopped = await world.confirm(repair);
    mend();
    world.account.putItems('shop', 'flags', { beta: repair.plan.changes[0].to });
    world.clock.advance(3_600_000);
    const done = await world.confirm(stopped);
    expect([done.status, offersUndo(done)]).toEqual(['succeeded', false]);
  });

  test('writes what no version holds after the activation, and one undo takes back both', async () => {
    const world = await createWorld();
    world.writeState(serviceResource(world.account, 'shop'), dictionaryItemsResource(world.account, 'shop', 'flags'));
    world.account.change('shop', weigh(9));
    world.account.putItems('shop', 'flags', { beta: 'off' });
    const { paths } = await world.scan();
    const repair = await restore(world);
    expect(world.writes().slice(-2)).toEqual(['PUT /version/3/activate', expect.stringMatching(/^PATCH .*items$/)]);
    expect((await world.scan()).paths).toEqual([]);

    await succeed(world, prepareUndo(world, repair));
    expect((await world.scan()).paths).toEqual(paths);
  });

  test('of what state absorbed is ahead of state, and left out of the next one', async () => {
    const world = await drifted((draft) => {
      draft.apply(weigh(9));
      draft.remove('header', 'HSTS');
    });
    world.clock.advance(HOUR);
    await world.scan();
    world.writeState();
    await restore(world);
    const { report, offers, outcomes } = await world.scan();
    expect([served(world), offers, outcomes]).toEqual([world.intended, [], ['repaired', 'repaired']]);
    expect(report.resources[0].aheadOfState.map(({ codeChange }) => codeChange)).toEqual([
      expect.stringContaining('weight = 99'),
      expect.stringMatching(/^ {2}header \{\n {4}name += "HSTS"/m),
    ]);
  });

  test('can be left as an unlocked draft', async () => {
    const world = await drifted({ ...weigh(9), http3: true });
    expect((await prepare(world, [WEIGHT])).plan.alternatives).toContainEqual({
      id: 'restore-draft',
      label: 'Leave as draft',
    });
    const repair = await restore(world, [WEIGHT], 'restore-draft');
    expect(world.account.version('shop', 3)).toMatchObject({ locked: false, http3: expect.anything() });
    expect([world.account.activeVersion('shop'), world.account.object('shop', 'backend', EAST, 3).weight]).toEqual([
      2, 99,
    ]);
    expect((await world.scan()).outcomes).toEqual(['open', 'open']);
    await expect(prepareUndo(world, repair)).rejects.toThrow(/nothing to undo/);
  });

  test.each([
    ['the restored field', weigh(50)],
    ['another field of that object', { backend: [{ name: EAST, comment: 'mine' }] }],
    ['a recreated object', { backend: [{ name: 'west', port: 1 }] }],
    ['what state does not record of a recreated object', { backend: [{ name: 'west', comment: 'mine' }] }],
  ])("is not activated after someone's edit to %s", async (_, edit) => {
    const world = await drifted((draft) => {
      draft.apply(weigh(9));
      draft.remove('backend', 'west');
    });
    world.fastly.faults.on({ method: 'PUT', path: /lock/ }).before(() => world.account.edit('shop', 3, edit));
    expect((await runToEnd(world, await prepare(world))).message).toMatch(/not as planned.*backends › /);
    expect(world.account.activeVersion('shop')).toBe(2);
  });

  test.each(['POST', 'PUT', 'DELETE'])('does not send a %s twice whose answer was lost', async (method) => {
    const world = await drifted((draft) => {
      draft.apply({ header: [CORS, { name: 'HSTS', priority: 1 }] });
      draft.remove('logging/datadog', 'dd');
    });
    world.fastly.faults.staleReads(3000);
    world.fastly.faults.on({ method, path: /header|logging/, times: 1 }).respond(500, { afterEffect: true });
    await restore(world, undefined, 'restore-all');
    expect([world.writes().length, served(world)]).toEqual([6, world.intended]);
  });

  test('writes a value that is configured as secret, and stores none', async () => {
    const secrets = [{ path: ['header', '*', 'source'] }, { path: ['backend', '*', 'weight'] }];
    const edit = { ...weigh(9), header: [{ name: 'HSTS', src: '"SECRET"' }] };
    const world = await drifted(edit, { policy: { ...NO_POLICY, secrets } });
    const repair = await restore(world);
    expect(served(world)).toEqual(world.intended);
    expect(JSON.stringify([repair, await prepareUndo(world, repair)])).not.toMatch(/SECRET|max-age|99%|no backend/);
  });
});

test('a membership repair gives no shares of weights that are secret', async () => {
  const policy = { ...NO_POLICY, secrets: [{ path: ['backend', '*', 'weight'] }] };
  const world = await drifted((draft) => draft.removeMember('pool', EAST), { policy });
  expect((await world.prepare('add-members:pool')).plan.effect).not.toContain('99%');
});

test('a text that turns out to be secret is left in no stored offer or restore', async () => {
  const folder = temporaryFolder();
  const world = await drifted({ settings: { default_host: 'SECRET.example' } }, { database: join(folder, 'store.db') });
  await restore(world);
  world.editState((_, instance) => {
    instance.sensitive_attributes = [[{ type: 'get_attr', value: 'default_host' }]];
  });
  await world.scan();
  await world.store.close();
  expect(contentsOf(folder).includes('SECRET')).toBe(false);
});

const hold = (world, path) =>
  world.engine.holds.place({ service: 'shop', path: path.split(' > '), reason: 'Test', until: 'change' }, 'ana');

describe('prerequisites', () => {
  const service = {
    ...SHOP,
    healthcheck: [{ name: 'ping' }],
    backend: SHOP.backend.map((one) => ({ ...one, healthcheck: one.name === 'west' ? 'ping' : null })),
  };
  const withoutPool = removing(['director', 'pool'], ['backend', 'west'], ['healthcheck', 'ping']);

  test('come along transitively, and are written first', async () => {
    const world = await drifted(withoutPool, { service });
    expect(cameAlong(await restore(world, ['director > pool']))).toEqual([
      'backend > west: director “pool” uses it',
      'healthcheck > ping: backend “west” uses it',
    ]);
    expect(served(world)).toEqual(world.intended);
    expect((await world.scan()).outcomes).toEqual(['repaired', 'repaired', 'repaired']);
  });

  test('include the directors of a recreated backend', async () => {
    const world = await drifted(removing(['backend', 'west']));
    expect(cameAlong(await restore(world))).toEqual([expect.stringMatching(/^director > pool > backends > west/)]);
    expect(served(world)).toEqual(world.intended);
  });

  test('include what VCL names, and a dictionary then comes back empty and says so', async () => {
    const content = '# table.lookup(other, "a")\nset req.http.A = table.lookup(flags, "beta");';
    const dictionary = [...SHOP.dictionary, { name: 'other' }];
    const world = await drifted(removing(['snippet', 'beta'], ['dictionary', 'flags'], ['dictionary', 'other']), {
      service: { ...SHOP, dictionary, snippet: [{ name: 'beta', type: 'recv', content }] },
    });
    const repair = await restore(world);
    expect(cameAlong(repair)).toEqual(['dictionary > flags: snippet “beta” uses it']);
    expect(repair.plan.warnings).toEqual([expect.stringContaining('without its items')]);
    expect((await world.scan()).paths).toEqual([
      'changed dictionary > flags > dictionary_id',
      'removed dictionary > other',
    ]);
    expect(await reasons(world)).toEqual([expect.stringContaining('new id and lost its items')]);
  });

  test('keep exactly one VCL file the main one', async () => {
    const vcl = (name) => ({ vcl: [{ name, content: `# ${name}`, main: true }] });
    const world = await drifted(vcl('hotfix'), { service: { ...SHOP, ...vcl('main') } });
    const first = await restore(world);
    expect([cameAlong(first).length, (await world.scan()).paths]).toEqual([1, ['added vcl > hotfix']]);

    await succeed(world, prepareUndo(world, first));
    await restore(world, ['vcl > hotfix']);
    expect(served(world)).toEqual(world.intended);
  });

  test('clear the keys that rule out a role', async () => {
    const s3 = (fields) => ({ 'logging/s3': [{ name: 'logs', ...fields }] });
    const world = await drifted(s3({ iam_role: null, access_key: 'SECRET-a', secret_key: 'SECRET-b' }), {
      service: { ...SHOP, ...s3({ iam_role: 'arn' }) },
    });
    expect(cameAlong(await restore(world, ['logging_s3 > logs > s3_iam_role']))).toHaveLength(2);
    expect(served(world)).toEqual(world.intended);
  });

  test('that are held or ignored are an obstacle', async () => {
    const held = await drifted(withoutPool, { service });
    await hold(held, 'healthcheck > ping');
    expect(await prepare(held)).toMatchObject({ blocker: expect.stringMatching(/ping.*held/), plan: { steps: [] } });

    const policy = { ...NO_POLICY, ignores: [{ service: 'shop', path: ['healthcheck'], reason: 'Theirs.' }] };
    const ignored = await drifted(withoutPool, { service, policy });
    expect((await prepare(ignored)).blocker).toMatch(/ping.*ignored/);
  });
});

describe('a removal', () => {
  test('of what is still used is explained, and follows its user otherwise', async () => {
    const condition = [{ name: 'new', type: 'REQUEST', statement: 'true' }];
    const world = await drifted({ condition, header: [{ ...CORS, request_condition: 'new' }] });
    expect((await prepare(world, ['condition > new'])).blocker).toMatch(/header “cors” still uses it/);
    await restore(world, ['condition > new', 'header > cors']);
    expect(world.writes().slice(1, 3)).toEqual(['DELETE /version/3/header/cors', 'DELETE /version/3/condition/new']);
  });

  test('of a backend takes it out of its director first, but never leaves that empty', async () => {
    const backend = [{ name: 'new', address: 'example.com' }];
    const world = await drifted({ backend, director: [{ name: 'pool', backends: ['new'] }] });
    expect((await prepare(world, ['backend > new'])).blocker).toMatch(/no usable backend/);
    await restore(world, ['backend > new', 'director > pool > backends > west']);
    expect(world.writes().slice(1, 4)).toEqual([
      'POST /version/3/director/pool/backend/west',
      'DELETE /version/3/director/pool/backend/new',
      'DELETE /version/3/backend/new',
    ]);
  });

  test('of a dynamic snippet makes way for a snippet of its name', async () => {
    const snippet = (dynamic) => ({ snippet: [{ name: 'it', type: 'recv', content: '# it', dynamic }] });
    const world = await drifted(snippet(true), { service: { ...SHOP, ...snippet(false) } });
    expect((await prepare(world)).blocker).toMatch(/dynamic snippet “it”/);
    await restore(world, undefined, 'restore-all');
    expect(served(world)).toEqual(world.intended);
  });
});

describe('no restore', () => {
  test('switches a service on', async () => {
    const world = await drifted(weigh(9));
    world.account.deactivate('shop');
    expect((await world.scan()).offers).toEqual(['activate']);
    expect(await reasons(world)).toEqual([expect.stringContaining('never switches it on')]);
  });

  test('touches a pending version, or releases its values unasked', async () => {
    const world = await createWorld();
    const version = world.account.draft('shop', weigh(50));
    world.writeState(serviceResource(world.account, 'shop', { activate: false, version }));
    world.account.edit('shop', version, weigh(51));
    expect(await reasons(world)).toEqual([expect.stringContaining('activate = false')]);

    world.account.change('shop');
    expect((await prepare(world)).blocker).toMatch(/Nothing is chosen/);
    expect((await prepare(world, [WEIGHT])).plan.warnings).toEqual([
      expect.stringContaining('never have been released'),
    ]);
  });

  test('writes the hash that an old provider recorded for VCL', async () => {
    const snippet = (content) => ({ snippet: [{ name: 'it', type: 'recv', content }] });
    const world = await drifted(snippet('# two'), { service: { ...SHOP, ...snippet('# one') } });
    world.editState((state) => Object.assign(state.snippet[0], { content: hash('sha1', '# one') }));
    expect(await reasons(world)).toEqual([expect.stringContaining('only a hash')]);
  });
});

describe('an undo', () => {
  test('activates the earlier version while ours is active', async () => {
    const world = await drifted(weigh(9));
    const undo = await succeed(world, prepareUndo(world, await restore(world)));
    expect(world.writes().slice(4)).toEqual(['PUT /version/2/activate']);

    await succeed(world, prepareUndo(world, undo));
    expect(world.account.activeVersion('shop')).toBe(3);
  });

  test('after a later version takes back only its own changes, with secrets from the frozen version', async () => {
    const world = await drifted((draft) => {
      draft.remove('backend', 'west');
      draft.apply({
        condition: [{ name: 'is/static', type: 'CACHE' }],
        backend: [{ name: 'new', address: 'example.com', comment: 'hotfix', ssl_client_key: 'SECRET-key' }],
        director: [{ name: 'pool', backends: [EAST, 'new'] }],
        'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }],
      });
    });
    const before = served(world);
    const repair = await restore(world, undefined, 'restore-all');
    expect(served(world)).toEqual(world.intended);
    world.account.change('shop', { http3: true });

    const undo = await succeed(world, prepareUndo(world, repair));
    expect([world.account.activeVersion('shop'), served(world)]).toEqual([5, { ...before, http3: true }]);
    expect(JSON.stringify([undo, await world.engine.views.audit()])).not.toContain('SECRET');
  });

  test.each([
    ['changed the value again', weigh(9), weigh(50), /v4 .*changed backend › .* › weight since/],
    ['deleted the object', weigh(9), removing(['backend', EAST]), /v4 .*weight since/],
    [
      'uses what was recreated',
      removing(['backend', 'static'], ['condition', 'is/static']),
      { header: [CORS] },
      /header “cors” would use condition/,
    ],
    ['lacks the contents to bring back', { acl: [{ name: 'blocked' }] }, {}, /Only v2 still has the original/],
    ['has taken it back', weigh(9), weigh(9), /nothing to undo/],
  ])('is refused where a later version %s', async (_, drift, later, reason) => {
    const world = await drifted(drift);
    const { alternatives } = (await prepare(world)).plan;
    const repair = await restore(world, undefined, alternatives.find(({ id }) => id === 'restore-all')?.id);
    world.account.change('shop', later);
    expect(await prepareUndo(world, repair)).toMatchObject({
      blocker: expect.stringMatching(reason),
      plan: { steps: [] },
    });
  });

  test('never switches a service on or off', async () => {
    const world = await drifted(weigh(9));
    const repair = await restore(world);
    world.account.deactivate('shop');
    expect((await prepareUndo(world, repair)).blocker).toMatch(/never switches it on/);

    const activation = await succeed(world, world.prepare('activate'));
    expect(activation.plan.irreversible).toEqual([expect.stringContaining('never switches a service off')]);
    expect((await prepareUndo(world, activation)).blocker).toBe(activation.plan.irreversible[0]);
  });

  test.each([
    ['add-members:pool', ({ account }) => account.change('shop', (draft) => draft.removeMember('pool', EAST))],
    ['restore-name', ({ account }) => account.rename('shop', 'other')],
  ])('takes back %s', async (offer, drift) => {
    const world = await createWorld();
    drift(world);
    const { paths } = await world.scan();
    await succeed(world, prepareUndo(world, await succeed(world, world.prepare(offer))));
    expect((await world.scan()).paths).toEqual(paths);
  });

  test('rolls back a repair that was interrupted after its activation', async () => {
    const world = await drifted(weigh(9));
    world.account.rename('shop', 'other');
    world.fastly.faults.on({ method: 'PUT', path: /shop$/, times: 1 }).respond(429);
    const repair = await runToEnd(world, await prepare(world));
    expect([repair.status, world.account.activeVersion('shop')]).toEqual(['interrupted', 3]);

    await succeed(world, prepareUndo(world, repair));
    expect([world.account.name('shop'), world.account.activeVersion('shop')]).toEqual(['other', 2]);
    expect((await world.engine.repairs.get(repair.id)).status).toBe('abandoned');
  });

  test('says so when a version cannot be read', async () => {
    const world = await drifted(weigh(9));
    const repair = await restore(world);
    world.account.change('shop', { http3: true });
    world.fastly.faults.on({ path: /version\/3\// }).respond(403);
    world.account.enableProduct('shop', 'image_optimizer');
    world.editState((state) => state.image_optimizer_default_settings.push({ webp: false }));
    expect((await prepareUndo(world, repair)).blocker).toMatch(/HTTP 403/);
  });
});

test.each([{ auto_loadbalance: true }, { request_condition: '' }])(
  'a restore that can take traffic off a backend needs the name typed: %o',
  async (drift) => {
    const world = await createWorld();
    world.account.change('shop', { backend: [{ name: 'static', ...drift }] });
    await world.scan();
    expect((await world.prepare('restore')).plan.needsTypedName).toBe(true);
  },
);

test('a header in a set that state marks as a whole is no drift, shows no value, and is restored', async () => {
  const world = await createWorld();
  world.editState((_, instance) => {
    instance.sensitive_attributes = [[{ type: 'get_attr', value: 'header' }]];
  });
  expect((await world.scan()).paths).toEqual([]);

  world.account.change('shop', { header: [{ name: 'HSTS', src: '"max-age=1"' }] });
  const view = await world.scan();
  expect(view.paths).toEqual(['changed header > HSTS > source']);
  const repair = await world.confirm(await world.prepare(view.offers[0]));
  expect(JSON.stringify([view, repair])).not.toContain('max-age');
  expect(repair.status).toBe('succeeded');
  expect((await world.scan()).paths).toEqual([]);
});
