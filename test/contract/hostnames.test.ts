import { describe, expect, test } from 'vitest';
import { domainResource } from '../../mocks/fastly/terraform.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { markdownReport } from '../../src/cli/output/markdown-report.ts';
import { textReport } from '../../src/cli/output/text-report.ts';
import { DAY, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { check } from '../../src/engine/scan/check.ts';
import { withHistory } from '../support/history.ts';
import { runToEnd } from '../support/repairs.ts';
import { frontDoor } from './cdns/azure.ts';
import { API, CART, createHostnameWorld, inEveryLayout, WWW } from './cdns/hostnames.ts';
import { withChannels } from './channels.ts';
import { createWatchedWorld } from './watching.ts';

const RULE = 'hostname-not-served';
const APPLYING = { status: 'held', description: 'An apply by ci' };

const episodesOf = ({ episodes }) => episodes.filter(({ problem }) => problem.rule === RULE);
const criticalIn = ({ report }) =>
  report.resources.flatMap(({ findings }) => findings.filter(({ severity }) => severity === 'critical'));

async function rowOf({ engine, service }) {
  return (await engine.views.fleet()).services.find(({ id }) => id === service.id);
}

async function losing(start, options = undefined) {
  const world = await start(options);
  world.serve(false);
  return [world, await world.scan()];
}

describe('a hostname that state serves and live does not', () => {
  inEveryLayout('is an outage, and its repair comes first', async (start) => {
    const [world, view] = await losing(start);

    expect(view.verdicts).toEqual({ health: 'down', serving: 'yes', matchesState: 'no' });
    expect(criticalIn(view)).toMatchObject([{ rule: RULE, title: `${API} is not served` }]);
    expect(world.pages()).toEqual(['trigger']);
    const { hostnameShortfall, offer } = await rowOf(world);
    expect(hostnameShortfall).toEqual({ served: 2, total: 3 });
    expect(offer).toEqual(view.report.offers[0]);

    const repair = await world.engine.repairs.prepare({ service: world.service, offer: offer.id }, 'ana');
    expect((await runToEnd(world, repair)).status).toBe('succeeded');
    expect(episodesOf(await world.scan())).toMatchObject([{ outcome: 'repaired' }]);
    expect((await rowOf(world)).hostnameShortfall).toBeUndefined();
  });

  inEveryLayout('is named in every format', async (start) => {
    const [world, { report }] = await losing(start);
    const result = { ...(await check(world.options, () => true)), services: [report] };

    const [{ serving, hostnames }] = JSON.parse(jsonReport(result)).services;
    expect(serving).toBe('yes');
    expect(Object.fromEntries(hostnames.map((one) => [one.name, one.serving]))).toEqual({
      [WWW]: 'yes',
      [API]: 'no',
      [CART]: 'yes',
    });
    for (const text of [textReport(result), markdownReport(result)]) expect(text).toContain('on 2 of 3 hostnames');
  });

  inEveryLayout('stays an outage after a refresh, until someone accepts it', async (start) => {
    const [world] = await losing(start);
    world.writeState(world.resources());
    await world.scan();
    world.restart();
    const view = await world.scan();

    expect(view.verdicts.health).toBe('down');
    expect(episodesOf(view).map(({ outcome }) => outcome)).toEqual([undefined]);
    expect(world.pages()).toEqual(['trigger']);

    await world.engine.holds.accept(episodesOf(view)[0].id, 'Retired', 'ana');
    await world.scan();
    expect(criticalIn(await world.scan())).toEqual([]);
  });

  inEveryLayout('ends when it is served again after a refresh', async (start) => {
    const [world] = await losing(start);
    world.writeState(world.resources());
    await world.scan();
    world.serve(true);

    expect(episodesOf(await world.scan())).toMatchObject([{ outcome: 'reverted' }]);
  });

  inEveryLayout('is neither opened nor closed by a failed read', async (start) => {
    const world = await start();
    const refuse = () => world.simulator.faults.on({ path: world.reads }).respond(403);
    world.serve(false);
    refuse();
    const unread = await world.scan();
    expect([unread.verdicts.health, episodesOf(unread)]).toEqual(['unknown', []]);

    world.simulator.faults.clear();
    await world.scan();
    world.writeState(world.resources());
    refuse();
    world.restart();
    expect(episodesOf(await world.scan()).map(({ outcome }) => outcome)).toEqual([undefined]);

    world.simulator.faults.clear();
    expect((await world.scan()).verdicts.health).toBe('down');
  });

  inEveryLayout('is not silenced by a hold on the whole service', async (start) => {
    const world = await start();
    await world.engine.holds.place({ service: '*', path: [], reason: 'INC-1', until: world.clock.now() + DAY }, 'ben');
    world.serve(false);
    await world.scan();

    expect(world.pages()).toEqual(['trigger']);
  });
});

describe('no hostname is lost', () => {
  inEveryLayout('when the whole service is off, which is one problem', async (start) => {
    const world = await start();
    world.serve(false);
    world.switchOff();
    const view = await world.scan();

    expect([view.verdicts.serving, episodesOf(view)]).toEqual(['no', []]);
    expect(world.pages()).toEqual(['trigger']);
  });

  inEveryLayout('on a standby service', async (start) => {
    const [world, view] = await losing(start, { policy: { ...NO_POLICY, standby: ['*'] } });

    expect([view.verdicts.health, world.pages()]).toEqual(['drifted', []]);
    expect(view.rules).toContain(RULE);
  });

  inEveryLayout('where something else owns it', async (start, layout) => {
    const { path } = await createHostnameWorld(layout);
    const [world, view] = await losing(start, { policy: { ...NO_POLICY, ignores: [{ path, reason: 'Tenants' }] } });

    expect([criticalIn(view), world.pages()]).toEqual([[], []]);
  });

  inEveryLayout('for the pager, where a hold names its place', async (start) => {
    const world = await start();
    const until = world.clock.now() + DAY;
    await world.engine.holds.place({ service: '*', path: world.path, reason: 'Moving', until }, 'ben');
    world.serve(false);

    expect(episodesOf(await world.scan())).toMatchObject([{ hold: expect.any(String) }]);
    expect(world.pages()).toEqual([]);
  });

  inEveryLayout('that a failed apply left in state', async (_start, layout) => {
    const world = withChannels(await createHostnameWorld(layout));
    const wanted = world.resources();
    world.serve(false);
    const applied = world.resources();
    world.writeState(applied);
    await world.scan();

    world.writeState(withVersionsOf(applied, wanted));
    await world.scan();
    const view = await world.scan();

    expect(view.verdicts.matchesState).toBe('no');
    expect([episodesOf(view), world.pages()]).toEqual([[], []]);
  });

  inEveryLayout('once the apply that removes it has written its state', async (start) => {
    const world = await start();
    world.states[0].lock = APPLYING;
    world.serve(false);
    await world.scan();
    world.writeState(world.resources());
    world.states[0].lock = undefined;
    const view = await world.scan();

    expect(view.verdicts.health).toBe('in-sync');
    expect(episodesOf(view)).toMatchObject([{ outcome: 'applied' }]);
  });
});

/** A failed apply writes its values, and leaves the version numbers as they were. */
function withVersionsOf(applied, wanted) {
  return wanted.map((resource, index) => {
    const copy = structuredClone(resource);
    const numbers = Object.entries(applied[index].instances[0].attributes).filter(([name]) => /version$/.test(name));
    Object.assign(copy.instances[0].attributes, Object.fromEntries(numbers));
    return copy;
  });
}

describe('while every deeper read hangs', () => {
  async function watching(layout) {
    const world = await createWatchedWorld((options) => createHostnameWorld(layout, options));
    return Object.assign(world, {
      hang: () => world.simulator.faults.on({ path: /\/(rules|secrets|securityPolicies)/i }).hang(),
    });
  }

  test.each(['Front Door, unlinked', 'Akamai, in a bucket'])('a loss shows within one interval: %s', async (layout) => {
    const world = await watching(layout);
    world.start();
    await world.pass(2 * MINUTE);
    world.hang();
    world.setting.set(42);
    world.serve(false);
    await world.pass(world.interval() + 2 * SECOND);

    expect(await rowOf(world)).toMatchObject({ verdicts: { health: 'down' }, hostnameShortfall: { served: 2 } });
    expect(world.pages()).toEqual(['trigger']);
  });

  test('a link that a failed apply left in state pages nobody', async () => {
    const world = await watching('Front Door, route disabled');
    const wanted = world.resources();
    world.serve(false);
    world.writeState(world.resources());
    world.start();
    await world.pass(2 * MINUTE);
    world.hang();
    world.writeState(wanted);
    await world.pass(5 * MINUTE);

    expect([episodesOf(await world.view()), world.pages()]).toEqual([[], []]);
  });
});

test.each(['Fastly, in a version', 'Akamai, in a version', 'Front Door, unlinked'])(
  'the finding names whoever took the hostname off: %s',
  async (layout) => {
    const world = withHistory(await createHostnameWorld(layout));
    await world.watch();
    world.after(SECOND, () => world.serve(false));
    await world.watch();
    world.clock.advance(20 * MINUTE);
    await world.watch();

    expect((await rowOf(world)).headline).toMatchObject({ text: `${API} is not served`, by: expect.any(String) });
  },
);

describe('on Fastly', () => {
  test('a domain that only the pending version has is not expected yet', async () => {
    const world = await createHostnameWorld('Fastly, in a version');
    const cloned_version = world.account.draft('shop', { domain: [{ name: 'new.example.com' }] });
    world.editState((state) => {
      Object.assign(state, { activate: false, cloned_version });
      state.domain.push({ name: 'new.example.com', comment: '' });
    });
    expect((await world.scan()).verdicts.health).toBe('in-sync');

    world.account.change('shop', (draft) => draft.remove('domain', API));
    expect(criticalIn(await world.scan())).toMatchObject([{ path: [API] }]);
  });

  test('a domain that went from the version to a versionless one, or under a wildcard, is still served', async () => {
    const world = await createHostnameWorld('Fastly, in a version');
    world.serve(false);
    const id = world.account.createDomain(API, { service_id: 'shop' });
    expect(criticalIn(await world.scan())).toEqual([]);

    world.account.deleteDomain(id);
    world.account.change('shop', { domain: [{ name: '*.example.com' }] });
    expect(criticalIn(await world.scan())).toEqual([]);
  });

  test('a deleted versionless domain stays lost after a refresh drops it from state', async () => {
    const world = await createHostnameWorld('Fastly, in a version');
    const id = world.account.createDomain('old.example.com', { service_id: 'shop' });
    world.writeState(world.resources(), domainResource(world.account, id));
    await world.scan();
    world.account.deleteDomain(id);
    await world.scan();
    world.writeState(world.resources());
    await world.scan();

    expect(criticalIn(await world.scan())).toMatchObject([{ path: ['old.example.com'], acceptable: true }]);
  });
});

describe('on Front Door', () => {
  test('a domain that Driftline removed on purpose is not lost', async () => {
    const world = withChannels(await createHostnameWorld('Front Door, unlinked'));
    await world.scan();
    expect((await runToEnd(world, await world.prepare('remove-domain:cart'))).status).toBe('succeeded');

    expect([episodesOf(await world.scan()), world.pages()]).toEqual([[], []]);
  });

  test('linking the domain comes before switching off the default domain that took its place', async () => {
    const world = await createHostnameWorld('Front Door, unlinked');
    world.account.update(world.ids.route('main', 'api'), { customDomains: [], linkToDefaultDomain: 'Enabled' });
    await world.scan();

    expect((await rowOf(world)).offer.label).toBe('Link domains');
  });

  test('a disabled endpoint beside a working one is one problem, and a refresh does not end it', async () => {
    const build = (account) =>
      account.createProfile({
        name: 'shop',
        domains: { www: WWW, api: API, cart: CART },
        originGroups: { web: { origins: { east: 'east.example.com' } } },
        endpoints: {
          main: { site: { originGroup: 'web', domains: ['api', 'cart'] } },
          other: { site: { originGroup: 'web', domains: ['www'] } },
        },
      });
    const world = await frontDoor.createWorld({ build });
    await world.scan();
    world.switchOff();
    expect(criticalIn(await world.scan())).toMatchObject([{ rule: 'azure/endpoint-disabled' }]);
    expect((await rowOf(world)).hostnameShortfall).toEqual({ served: 1, total: 3 });

    world.record();
    expect((await world.scan()).verdicts.health).toBe('down');
  });
});
