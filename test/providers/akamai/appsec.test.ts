// @module-tag long
import { describe, expect, test } from 'vitest';
import { POLICY, RATE, TARGET } from '../../../mocks/akamai/appsec/site.ts';
import { DAY, MINUTE } from '../../../src/core/time/clock.ts';
import { tap } from '../../support/connected.ts';
import { runToEnd } from '../../support/repairs.ts';
import { changed } from '../../support/review.ts';
import { APPSEC, APPSEC_COMBINED, appsecWorld, inPolicy, slowPostOff, sqlToAlert, wafOff } from './appsec.ts';
import { editingAnswers, environmentOf } from './world.ts';

const SQL = 'changed attack_group_action';
const calls = ({ akamai }, from = 0) =>
  akamai.requests
    .all()
    .slice(from)
    .filter(({ path }) => path.startsWith('/appsec'))
    .map(({ method, path }) => `${method} ${path.replace('/appsec/v1', '').replace(/\d{5}/g, 'N')}`);
const findingsIn = ({ report }) => report.resources.flatMap(({ findings }) => findings);
const briefly = (view) => findingsIn(view).map(({ severity, rule }) => `${severity} ${rule.replace('akamai/', '')}`);
const stagesIn = ({ report }) => report.stages.map(({ version = '-', summary }) => `${version} ${summary}`);

async function watching(cases = APPSEC, options = undefined) {
  const world = await appsecWorld(cases, options);
  await world.scan();
  return world;
}

describe('which version', () => {
  test("someone's draft is shown, and is no drift", async () => {
    const world = await watching();
    world.draft(sqlToAlert);
    const view = await world.scan();
    expect([view.paths, briefly(view)]).toEqual([[], ['info appsec-changes-waiting']]);
    expect(stagesIn(view)).toEqual(['v1 Matches state', '- Not active', 'v2 1 difference from state']);
    expect(view.report.stages[2]).toMatchObject({
      editedBy: 'dana',
      differences: [{ of: `attack group ${POLICY}:SQL`, state: 'deny', live: 'alert' }],
    });
  });

  test('a version in state that production has no record of is not passed as compared', async () => {
    const world = await watching();
    const activation = world.recorded.find(({ type }) => type === 'akamai_appsec_activations');
    activation.instances[0].attributes.version = world.draft(slowPostOff);
    world.writeState(world.recorded);
    const { resources } = (await world.scan()).report;
    expect(resources.find(({ kind }) => kind === 'appsec-activation').notCompared).toMatchObject([
      { path: ['version'], reason: expect.stringMatching(/v2/) },
    ]);
  });

  test('an edit to a draft is found in its turn', async () => {
    const world = await watching();
    world.draft(() => {});
    expect(briefly(await world.scan())).toEqual([]);
    world.security.edit(world.config, 2, slowPostOff);
    world.clock.advance(10 * MINUTE);
    expect(briefly(await world.scan())).toEqual(['low appsec-changes-waiting']);
  });

  test('state that matches only the latest is not activated, until it is', async () => {
    const world = await watching();
    world.draft(
      (content) => sqlToAlert(content) && Object.assign(content.ratePolicies, { 5002: content.ratePolicies[RATE] }),
    );
    world.record();
    const view = await world.scan();
    expect([view.paths, briefly(view), view.offers]).toEqual([[], ['medium appsec-not-activated'], []]);
    expect(view.statuses).not.toContain('missing');
    world.security.activate(world.config, 2);
    expect(briefly(await world.scan())).toEqual([]);
  });

  test('a draft that puts drift right does not hide it', async () => {
    const world = await watching();
    world.change(sqlToAlert);
    world.draft(() => {}, { from: 1 });
    expect((await world.scan()).paths).toEqual([SQL]);
  });

  test('going back from the version that state describes is drift', async () => {
    const world = await watching();
    world.change(sqlToAlert);
    world.record();
    await world.scan();
    world.security.activate(world.config, 1);
    expect(await world.scan()).toMatchObject({ paths: [SQL], report: { offers: [{ label: 'Activate v2' }] } });
  });

  test('a version that changes nothing, and staging, are no drift', async () => {
    const world = await watching();
    world.change(({ matchTargets }) => matchTargets[TARGET].hostnames.reverse());
    world.change(sqlToAlert, { network: 'STAGING' });
    const view = await world.scan();
    expect([view.paths, stagesIn(view)[1]]).toEqual([[], 'v3 1 difference from state']);
  });

  test('a latest version that cannot be read makes drift unknown, and nothing else', async () => {
    const world = await watching();
    world.akamai.faults.on({ path: /export.*versions\/[23]$/ }).respond(403);
    world.draft(() => {});
    expect(stagesIn(await world.scan())[2]).toBe('v2 Could not be read');
    world.security.activate(world.config, world.draft(() => {}) && world.draft(sqlToAlert));
    world.akamai.faults.on({ path: /export.*versions\/5$/ }).respond(403);
    world.draft(() => {});
    expect(new Set((await world.scan()).statuses)).toEqual(new Set(['unknown']));
  });
});

describe('documents', () => {
  test('a key that the provider does not know is listed, and one that it leaves out while empty is drift', async () => {
    const world = await watching();
    world.change(({ ratePolicies }) =>
      Object.assign(ratePolicies[RATE], { evaluation: { version: 1 }, hostnames: ['a.test'] }),
    );
    const view = await world.scan();
    expect([view.paths, view.notCompared]).toEqual([['added rate_policy > hostnames'], ['rate_policy > evaluation']]);
  });

  test("a secret header's value is nowhere", async () => {
    const world = await watching();
    world.security.config(world.config).customRules[world.rule].conditions[1].value = ['let-me-in'];
    world.clock.advance(10 * MINUTE);
    const view = await world.scan();
    expect(view.paths).toEqual(['changed custom_rule > conditions > requestHeaderMatch > value']);
    expect(JSON.stringify(view)).not.toMatch(/let-me-in|open-sesame/);
  });

  test('the code that keeps a value has the whole document', async () => {
    const world = await watching();
    world.change(({ ratePolicies }) => Object.assign(ratePolicies[RATE], { burstThreshold: 900 }));
    await world.scan();
    const [{ code }] = (await world.engine.code.view({ provider: 'akamai', id: world.unit })).snippets;
    const { allTraffic: _, ...known } = world.security.content(world.config).ratePolicies[RATE];
    expect(JSON.parse(/rate_policy = jsonencode\((.*)\)\n/s.exec(code)[1])).toMatchObject(known);
  });

  test('the code for a rule set names its rule', async () => {
    const world = await watching(APPSEC_COMBINED);
    world.change(sqlToAlert);
    await world.scan();
    const { snippets } = await world.engine.code.view({ provider: 'akamai', id: world.unit });
    expect(snippets[0].code).toMatch(/attack_groups = \[.*attack_group += "SQL".*attack_group_action = "alert"/s);
  });

  test('actions that an export leaves out with their protection are not taken for none', async () => {
    const dropWaf = (body) =>
      body.version === 2 && Object.assign(body.securityPolicies[0], { webApplicationFirewall: { threatIntel: 'on' } });
    const world = await watching(APPSEC, { wrapFetch: editingAnswers(dropWaf) });
    world.change(wafOff);
    expect((await world.scan()).paths).toEqual(['changed enabled']);
  });
});

test("another account's credentials do not make it deleted", async () => {
  const world = await appsecWorld();
  const ofAnotherContract = changed(world.recorded, 'akamai_appsec_configuration', { contract_id: 'C-OTHER' });
  world.writeState(ofAnotherContract.filter(({ type }) => type.includes('appsec')));
  world.security.remove(world.config);
  expect(new Set((await world.scan()).statuses)).toEqual(new Set(['unknown']));
});

test('it protects its hostnames, and relies on the lists that it names', async () => {
  const world = await appsecWorld();
  const cdn = tap(world);
  await cdn.scan();
  const { resources } = cdn.service(world.unit);
  const lists = resources.flatMap((one) => cdn.provider.of(one).reliesOn?.(one) ?? []);
  expect(lists.sort()).toEqual(['101_BLOCKED', '102_OFFICE', '103_PARTNERS']);
  expect(cdn.provider.of(resources[0]).serves(resources[0]).hostnames).toContain('www.example.com');
});

test('a first scan exports what is served, and a quiet one only lists', async () => {
  const world = await appsecWorld();
  const cdn = tap(world);
  const scan = async () => {
    const before = world.akamai.requests.all().length;
    await cdn.scan();
    return calls(world, before).sort();
  };
  expect(await scan()).toEqual([
    'GET /configs',
    'GET /configs/N/activations',
    'GET /configs/N/custom-rules/N',
    `GET /configs/N/versions/1/security-policies/${POLICY}/mode`,
    `GET /configs/N/versions/1/security-policies/${POLICY}/wap-selected-hostnames`,
    'GET /export/configs/N/versions/1',
    'GET /hostname-coverage',
  ]);
  expect(await scan()).toEqual(['GET /configs']);
  world.clock.advance(DAY);
  expect((await scan()).join()).not.toMatch(/export|versions/);
});

describe('findings', () => {
  const onlyAlerts = inPolicy(({ attackGroups, rules }) => {
    for (const setting of Object.values({ ...attackGroups, ...rules })) setting.action = 'alert';
  });

  test.each([
    ['appsec-waf-off', wafOff],
    ['appsec-waf-log-only', onlyAlerts],
  ])('%s holds although a refresh has made state agree', async (rule, edit) => {
    const world = await watching();
    world.change(edit);
    world.record();
    expect(findingsIn(await world.scan())).toMatchObject([
      { rule: `akamai/${rule}`, severity: 'high', mayBeChoice: true },
    ]);
  });

  test('a custom denial blocks', async () => {
    const world = await watching();
    world.change((content) => {
      onlyAlerts(content);
      content.policies[POLICY].attackGroups.XSS.action = 'deny_custom_7';
    });
    expect((await world.scan()).rules).toEqual([]);
  });

  test('a deactivation is one finding, and none on the property', async () => {
    const world = await watching();
    world.security.deactivate(world.config, { by: 'sam' });
    const view = await world.scan();
    expect(findingsIn(view)).toMatchObject([{ rule: 'akamai/appsec-not-on-production', severity: 'high', by: 'sam' }]);
    expect([view.paths, (await world.view(world.id)).rules]).toEqual([[], []]);
  });

  test('a failed activation is told', async () => {
    const world = await watching();
    world.change(() => {}, { fails: true });
    expect((await world.scan()).rules).toEqual(['akamai/appsec-activation-failed']);
  });
});

describe("a property's hostnames", () => {
  const UNMANAGED = { ...APPSEC, resources: () => [] };
  async function afterwards(change) {
    const world = await appsecWorld(UNMANAGED);
    await world.scan(world.id);
    change(world);
    // A running engine would take minutes to read the report again.
    world.restart(world.options);
    return world.scan(world.id);
  }
  const SHOP = [{ rule: 'akamai/hostname-not-protected', path: ['protection', 'shop.example.com'], mayBeChoice: true }];

  test.each([true, false])(
    'one that leaves its configuration is not protected (report: %s)',
    async (hasCoverageReport) => {
      const view = await afterwards((world) => {
        Object.assign(world.security, { hasCoverageReport });
        world.change(({ hostnames }) => hostnames.pop());
      });
      expect(findingsIn(view)).toMatchObject(SHOP);
    },
  );

  test('nor is one that no match target has', async () => {
    const view = await afterwards((world) => world.change(({ matchTargets }) => matchTargets[TARGET].hostnames.pop()));
    expect(findingsIn(view)).toMatchObject(SHOP);
  });

  test('an account without the product is not alarmed', async () => {
    const view = await afterwards(({ security, config }) => security.remove(config));
    expect([view.rules, view.notCompared]).toEqual([[], []]);
  });

  test('a client without the grant is told that nothing was checked', async () => {
    const view = await afterwards((world) =>
      world.restart({ environment: environmentOf(world.akamai.addClient({ notGranted: ['/appsec/v1'] })) }),
    );
    expect([view.rules, view.statuses]).toEqual([[], ['in-sync', 'in-sync']]);
    expect(JSON.stringify(view.report.resources[0].notCompared)).toMatch(/Not checked.*Application Security API/);
  });
});

test('history has who activated what and why, and compares versions', async () => {
  const world = await appsecWorld();
  const cdn = tap(world);
  const { security, config, unit } = world;
  for (const act of [
    () =>
      world.change((content) => sqlToAlert(content) && slowPostOff(content), { by: 'priya', note: 'False\npositives' }),
    () => world.change(() => {}, { fails: true }),
    () => security.activate(config, 1, { by: 'sam' }),
    () => security.deactivate(config, { by: 'lee' }),
  ]) {
    world.clock.advance(MINUTE);
    act();
  }
  await cdn.scan();
  const { events, versions } = await cdn.records(0, unit);
  expect(events.map(({ summary, by, note }) => [summary, by, note])).toEqual([
    ['Activated v1', 'terraform', undefined],
    ['Activated v2', 'priya', 'False positives'],
    ['Rolled back to v1', 'sam', undefined],
    ['Deactivated v1', 'lee', undefined],
  ]);
  expect(versions).toEqual(['v3', 'v2', 'v1']);
  const between = (later) => cdn.account.versions.between(cdn.service(unit), 'v1', later, 'refresh');
  expect(await between('v2')).toMatchObject([
    { address: expect.stringContaining('attack_group'), differences: [{ state: 'deny', live: 'alert' }] },
    { address: `security policy ${POLICY}`, differences: [{ path: ['settings', 'slowPost', 'action'] }] },
    { address: expect.stringContaining('activations'), differences: [{ state: 1, live: 2 }] },
  ]);
  await expect(between('v9')).rejects.toThrow('from v1 to v3');
});

test('all that one activation brought is put down to whoever made it', async () => {
  const world = await watching();
  world.clock.advance(MINUTE);
  world.change((content) => wafOff(content) && slowPostOff(content), { by: 'priya' });
  await world.scan();
  await world.engine.history.catchUp();
  const { episodes } = await world.scan();
  const authors = Object.fromEntries(episodes.map(({ problem, cause }) => [problem.path[0], cause?.by]));
  expect(authors).toEqual({ enabled: 'priya', version: 'priya', policies: 'priya' });
});

describe('repairs', () => {
  const QUICK = { settings: { activationMs: 20_000 } };
  const writes = (world) => calls(world).filter((call) => !call.startsWith('GET'));
  async function drifted(edit, cases = APPSEC) {
    const world = await watching(cases, QUICK);
    world.change(edit);
    await world.scan();
    return world;
  }

  test.each([APPSEC, APPSEC_COMBINED])(
    'the good version goes back, and the undo returns the other (%#)',
    async (cases) => {
      const world = await drifted(wafOff, cases);
      const repair = await runToEnd(world, await world.prepare());
      expect([repair.status, world.onProduction(), writes(world)]).toEqual(['succeeded', 1, ['POST /activations']]);
      const view = await world.scan();
      expect([view.paths, briefly(view)]).toEqual([[], ['info appsec-changes-waiting']]);
      expect(view.outcomes).toEqual(['repaired', 'repaired']);
      const undone = await runToEnd(world, await world.engine.repairs.prepareUndo(repair.id, 'ana'));
      expect([undone.status, world.onProduction()]).toEqual(['succeeded', 2]);
    },
  );

  test('every edit that a version holds is put back', async () => {
    const world = await watching(APPSEC, QUICK);
    for (const [type, { edit }] of Object.entries(APPSEC.types))
      if (type !== 'akamai_appsec_custom_rule') edit.make(world);
    await world.scan();
    expect((await runToEnd(world, await world.prepare())).status).toBe('succeeded');
    expect([(await world.scan()).paths, world.onProduction()]).toEqual([[], 1]);
  });

  test('it shows what no state manages too, and then needs the name', async () => {
    const world = await drifted((content) => slowPostOff(content) && delete content.matchTargets[TARGET]);
    const { plan } = await world.prepare();
    expect(plan.changes.map(({ path }) => path.join(' > '))).toEqual([
      '',
      `security policy ${POLICY} > settings > slowPost > action`,
      'version',
    ]);
    expect(plan).toMatchObject({
      needsTypedName: true,
      changes: [{}, { from: 'none', to: 'alert', neededBecause: 'v1 returns as a whole' }, {}],
    });
  });

  test('a version that state names and does not match is not good', async () => {
    const world = await watching();
    world.draft(sqlToAlert);
    world.record();
    world.change(wafOff);
    const view = await world.scan();
    expect([view.paths, view.offers]).toEqual([['changed enabled'], []]);
    expect(view.report.unrepairable).toMatchObject([{ reason: expect.stringContaining('An apply restores it') }]);
  });

  test('drift that a refresh absorbed goes back, ahead of state', async () => {
    const world = await drifted(sqlToAlert);
    world.clock.advance(DAY);
    await world.scan();
    world.record();
    await world.scan();
    const repair = await runToEnd(world, await world.prepare());
    expect(repair.plan.aheadOfState).toMatchObject([
      { codeChange: expect.stringContaining('attack_group_action = "deny"') },
    ]);
    expect([repair.status, world.onProduction(), (await world.scan()).paths]).toEqual(['succeeded', 1, []]);
  });

  test('a deactivation is repaired, and that is not undone', async () => {
    const world = await watching(APPSEC, QUICK);
    world.security.deactivate(world.config);
    await world.scan();
    const repair = await runToEnd(world, await world.prepare());
    expect([repair.status, world.onProduction(), repair.plan.irreversible.length]).toEqual(['succeeded', 1, 1]);
  });

  test('a hold on one difference stops it', async () => {
    const world = await drifted((content) => sqlToAlert(content) && content.hostnames.push('new.example.com'));
    const { episodes } = await world.view(world.unit);
    const { id } = episodes.find(({ problem }) => problem.path[0] === 'attack_group_action');
    await world.engine.holds.place({ episode: id, reason: 'False positives', until: world.clock.now() + DAY }, 'dana');
    expect((await world.prepare()).plan.obstacle).toContain('held');
  });

  test('a failed activation leaves what was there', async () => {
    const world = await drifted(sqlToAlert);
    world.security.failsActivations = true;
    expect([(await runToEnd(world, await world.prepare())).status, world.onProduction()]).toEqual(['failed', 2]);
  });

  test('an answer that names only the request is followed', async () => {
    const world = await drifted(sqlToAlert);
    world.security.answersLater = true;
    expect([(await runToEnd(world, await world.prepare())).status, world.onProduction()]).toEqual(['succeeded', 1]);
  });

  test('an undo does not wipe out a later version', async () => {
    const world = await drifted(sqlToAlert);
    const repair = await runToEnd(world, await world.prepare());
    world.change(slowPostOff);
    expect((await world.engine.repairs.prepareUndo(repair.id, 'ana')).plan.obstacle).toContain('activated v3 since');
  });

  test('a custom rule says why only an apply restores it', async () => {
    const world = await appsecWorld();
    APPSEC.types.akamai_appsec_custom_rule.edit.make(world);
    const { offers, report } = await world.scan();
    expect([offers, report.unrepairable]).toMatchObject([[], [{ reason: expect.stringContaining('no version') }]]);
  });
});
