// What services share belongs to them: it is one problem, and none of them is green while it lasts.
// @module-tag long
import { describe, expect, test } from 'vitest';
import { stateDocument } from '../../mocks/shared/state-document.ts';
import { problemsOf } from '../../src/cli/commands/check.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { textReport } from '../../src/cli/output/text-report.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { check } from '../../src/engine/scan/check.ts';
import { teamPolicy, withTeam } from '../support/team.ts';
import { SHARED } from './cdns/shared.ts';
import { withChannels } from './channels.ts';
import { CDNS } from './contract.ts';

const NAMES = ['alpha', 'beta', 'gamma'];
const pathOf = ({ provider, id }) => `/services/${provider}/${encodeURIComponent(id)}`;

for (const cdn of CDNS) {
  /** The last service is staging's and the others are production's. The shared resource has a state of its own. */
  async function sharedWorld({
    state = 'prod-shared.tfstate',
    labels = undefined,
    isScanned = true,
    policy = {},
  } = {}) {
    const world = withTeam(withChannels(await cdn.createWorld({ policy: teamPolicy(policy) }), { labels }));
    const shared = SHARED[cdn.name](world, NAMES);
    const stateOf = (name, resources) => ({ name, text: stateDocument(resources, { lineage: name }) });
    const [alpha, beta, gamma] = shared.services;
    const production = stateOf('prod.tfstate', [...alpha.resources, ...beta.resources]);
    world.states.splice(
      0,
      1,
      production,
      stateOf('staging.tfstate', gamma.resources),
      stateOf(state, shared.resources),
    );
    const refOf = ({ id }) => ({ provider: world.service.provider, id });
    const scan = () => world.scan(alpha.id);
    if (isScanned) await scan();
    world.messages();
    return {
      ...{ world, shared, scan, unit: refOf(shared), alpha: refOf(alpha), gamma: refOf(gamma) },
      admin: await world.signIn('ada', 'admin'),
      /** Takes a state out of its source, and drops it on the page instead. Call it before any scan. */
      async push(name) {
        const [{ text }] = world.states.splice(
          world.states.findIndex((one) => one.name === name),
          1,
        );
        const response = await (await world.signIn('dan', 'operator')).send('PUT', `/api/states/${name}`, {
          body: text,
        });
        expect(response.status).toBe(200);
        await world.engine.idle();
        await scan();
        world.messages();
      },
      /** By then no apply can explain it. */
      async change() {
        shared.change();
        await scan();
        world.clock.advance(HOUR);
        await scan();
        return scan();
      },
    };
  }

  const healthsIn = ({ services }) => services.map(({ name, verdicts }) => `${name} ${verdicts.health}`);
  const all = (health) => NAMES.map((name) => `${name} ${health}`);

  describe(`a shared resource: ${cdn.name}`, () => {
    test('shows with its services, has no row, and is still found', async () => {
      const { admin, unit, alpha } = await sharedWorld();
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(all('in-sync'));
      expect((await admin.call('/fleet/overview')).summary.services).toBe(3);
      expect((await admin.call(pathOf(alpha))).shared).toMatchObject([{ ...unit, verdicts: { health: 'in-sync' } }]);

      const { report, belongsTo } = await admin.call(pathOf(unit));
      expect(belongsTo.services.map(({ name }) => name)).toEqual(NAMES);
      expect((await admin.call(`/fleet/services?q=${report.name}`)).services).toContainEqual(
        expect.objectContaining(unit),
      );
      expect((await admin.call('/fleet')).services.find(({ id }) => id === unit.id).belongsTo).toHaveLength(3);
    });

    test('gets its row back when no service is left to show it', async () => {
      const { world, admin, unit } = await sharedWorld({ isScanned: false });
      world.states.splice(0, 2);
      await world.scan(unit.id);
      expect((await admin.call('/fleet/services')).services).toMatchObject([unit]);
    });

    test('one change is one problem and one alert, which every screen counts alike', async () => {
      const { world, admin, unit, change } = await sharedWorld();
      const view = await change();
      const { summary, problemCount } = await admin.call(pathOf(unit));
      const told = { ...unit, summary, problemCount };
      expect(view).toMatchObject({ verdicts: { health: 'drifted', serving: 'yes' }, problemCount: 0, shared: [told] });

      const page = await admin.call('/fleet/services');
      expect(healthsIn(page)).toEqual(all('drifted'));
      expect(page.services.map(({ shared }) => shared.worst)).toMatchObject([told, told, told]);
      expect((await admin.call('/fleet/overview')).summary.byHealth).toMatchObject({ drifted: 3, 'in-sync': 0 });
      expect(world.messages()).toMatchObject([
        { service: unit, problemCount, lines: expect.arrayContaining(['Affects 3 services: alpha, beta, gamma']) },
      ]);
      const { entries } = await admin.call('/changes?label=staging');
      expect(entries.filter(({ changes: [{ status }] }) => status === 'open')).toMatchObject([
        { changes: [{ service: unit, shared: { count: 3, names: NAMES } }] },
      ]);

      const result = await check(world.options, () => true);
      expect(textReport(result).split('\n').at(-1)).toBe('3 drifted');
      expect(
        textReport(result)
          .match(/(?<=^▲ )\w+/gm)
          .slice(0, 3),
      ).toEqual(NAMES);
      const json = JSON.parse(jsonReport(result));
      expect(json.services.map(({ shared }) => shared)).toMatchObject([[told], [told], [told]]);
      expect(json.shared).toMatchObject([{ ...told, belongsTo: NAMES.map((name) => ({ name })) }]);
    });

    test("a service's row leads to the repair, which names every service and mends them all", async () => {
      const { world, admin, change, scan } = await sharedWorld();
      await change();
      const { provider, id, offer } = (await admin.call('/fleet/services')).services[0].shared.worst;
      const repair = await admin.call('/repairs', { service: { provider, id }, offer: offer.id });
      expect((await admin.call(`/repairs/${repair.id}/affected`)).services.map(({ name }) => name)).toEqual(NAMES);

      expect((await world.confirm(repair, { typedName: repair.service.name })).status).toBe('succeeded');
      await scan();
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(all('in-sync'));
    });

    test('its repair needs the approval that any of its services asks for', async () => {
      const policy = { approvalLabels: ['production'] };
      const { admin, unit, change } = await sharedWorld({ state: 'common.tfstate', policy });
      const [{ offer }] = (await change()).shared;
      const { id, fingerprint, needsApproval, service } = await admin.call('/repairs', {
        service: unit,
        offer: offer.id,
      });
      const confirmed = await admin.call(`/repairs/${id}/confirm`, { fingerprint, typedName: service.name });
      expect([needsApproval, confirmed.status]).toEqual([true, 'requested']);
    });

    test.each([
      ['only to services of its own labels', [], ['gamma drifted', 'alpha in-sync', 'beta in-sync'], 0],
      ['to any service where the configuration trusts it', ['staging*'], all('drifted'), 1],
    ])('in a pushed state it belongs %s', async (_, trustedPushes, healths, messages) => {
      const [state, labels] = ['staging-shared.tfstate', ['production']];
      const { world, admin, push, change } = await sharedWorld({
        state,
        labels,
        isScanned: false,
        policy: { trustedPushes },
      });
      await push(state);
      await change();
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(healths);
      expect(world.messages()).toHaveLength(messages);
    });

    test("a pushed service cannot have its channel told of another label's resource", async () => {
      const { world, admin, push, change } = await sharedWorld({ labels: ['staging'], isScanned: false });
      await push('staging.tfstate');
      await change();
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(all('drifted'));
      expect(world.messages()).toEqual([]);
    });

    test('refreshing or checking one service reads what belongs to it', async () => {
      const { world, shared, admin, alpha } = await sharedWorld();
      shared.change();
      await admin.call('/scans', { service: alpha });
      expect((await admin.call(pathOf(alpha))).verdicts.health).toBe('drifted');

      const text = textReport(await check(world.options, ({ name }) => name === 'alpha'));
      expect(text).toContain('3 services: alpha, beta, gamma');
      expect(text.split('\n').at(-1)).toBe('1 drifted');
    });

    test('its services are unknown, and still serving, while it cannot be read', async () => {
      const { world, shared, admin, scan } = await sharedWorld();
      world.simulator.faults.on({ path: shared.calls }).respond(403);
      world.clock.advance(HOUR);
      const view = await scan();
      expect(view).toMatchObject({ verdicts: { health: 'unknown', serving: 'yes' } });
      expect(view.shared).toMatchObject([{ verdicts: { health: 'unknown' } }]);
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(all('unknown'));
      expect(problemsOf(await check(world.options, () => true)).at(-1)).toMatch(
        /^The exit code is 1 only because \d shared resources? could not be read: \w+/,
      );
      expect(textReport(await check(world.options, () => true))).not.toContain('not understood');
    });

    test('deleted, it still belongs to its services, and none of them is down', async () => {
      const { shared, admin, unit, world, scan } = await sharedWorld();
      shared.remove();
      world.clock.advance(HOUR);
      expect(await scan()).toMatchObject({ verdicts: { serving: 'yes' }, shared: [{ ...unit, problemCount: 1 }] });
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(all('drifted'));
    });

    test('a service is unknown until it has been read at all', async () => {
      const { world, admin, alpha } = await sharedWorld({ isScanned: false });
      await world.engine.scanner.readService(alpha, 'refresh');
      expect(await admin.call(pathOf(alpha))).toMatchObject({
        verdicts: { health: 'unknown' },
        shared: [{ isAwaited: true }],
      });
    });

    test('the ties hold while no state can be read, across a restart', async () => {
      const { world, admin, unit, scan } = await sharedWorld();
      for (const state of world.states) state.text = '{';
      world.restart();
      await scan();
      expect((await scan()).shared).toMatchObject([unit]);
      expect(healthsIn(await admin.call('/fleet/services'))).toEqual(all('unknown'));
    });

    test('a role that may not see it learns nothing of it, and is not shown green', async () => {
      const { world, unit, gamma, change } = await sharedWorld();
      const sam = await world.signIn('sam', 'staging-operator');
      expect(await sam.call(pathOf(gamma))).toMatchObject({ verdicts: { health: 'in-sync' }, shared: [] });
      const [{ name, summary, offer }] = (await change()).shared;

      const [fleet, { report: _, ...view }] = [await sam.call('/fleet'), await sam.call(pathOf(gamma))];
      expect(healthsIn(fleet)).toEqual(['gamma unknown']);
      expect(view.verdicts).toEqual({ health: 'unknown', matchesState: 'unknown', serving: 'yes' });
      for (const secret of [`"${name}"`, `“${name}”`, summary, 'alpha'])
        expect(JSON.stringify([fleet, view])).not.toContain(secret);
      await expect(sam.call('/repairs', { service: unit, offer: offer.id })).rejects.toThrow(/^403/);
    });

    test('a role that sees it learns no name of a service that it may not see', async () => {
      const { world, unit, change } = await sharedWorld({ state: 'staging-shared.tfstate' });
      const [{ offer }] = (await change()).shared;
      const sam = await world.signIn('sam', 'staging-operator');
      const repair = await sam.call('/repairs', { service: unit, offer: offer.id });
      const seen = { services: [{ name: 'gamma' }], hasOthers: true };
      expect((await sam.call(pathOf(unit))).belongsTo).toMatchObject(seen);
      expect(await sam.call(`/repairs/${repair.id}/affected`)).toMatchObject(seen);
      expect(JSON.stringify([await sam.call('/fleet'), repair])).not.toMatch(/alpha|beta/);
    });

    test('a channel for one label hears of it through its own services, and of no others', async () => {
      const { world, unit, gamma, change } = await sharedWorld({ labels: ['staging'] });
      await change();
      const messages = world.messages();
      expect(messages).toMatchObject([
        { service: unit, belongsTo: [gamma], url: expect.stringContaining(pathOf(gamma)) },
      ]);
      expect(JSON.stringify(messages)).not.toMatch(/alpha|beta/);
    });
  });
}
