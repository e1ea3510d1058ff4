import { expect, test } from 'vitest';
import { alertResource } from '../../../mocks/fastly/alerts/terraform.ts';
import { secret, stackExport } from '../../../mocks/formats/pulumi.ts';
import { familyWorld } from '../../contract/families/suite.ts';
import { changed, hazardsOf } from '../../support/review.ts';
import { ALERTING, ERRORS } from './alerts.ts';

const NOBODY = 'fastly/alert-reaches-nobody';
const mailingList = (status) => ({ name: 'ops', type: 'mailinglist', status, config: { address: 'ops@example.com' } });
const rulesIn = (reports) => reports.flatMap(({ type, findings }) => findings.map(({ rule }) => `${type} ${rule}`));

test('an alert that loses its integration reaches nobody, also once a refresh has copied that', async () => {
  const world = await familyWorld(ALERTING);
  await world.scan();
  world.account.alerts.update(world.alert, { integration_ids: [] });
  expect(await world.scan(world.alert)).toMatchObject({
    paths: [`removed integration_ids > ${world.integration}`],
    rules: [NOBODY],
  });
  world.record();
  const { report } = await world.scan(world.alert);
  expect(report.resources[0].findings).toMatchObject([{ rule: NOBODY, severity: 'high' }]);
});

test.each([
  [['confirmation_expired'], [NOBODY]],
  [['needs_confirmation', 'deleted'], [NOBODY]],
  [['needs_confirmation', 'confirmed'], []],
])('an alert whose integrations are in no state, and %s', async (statuses, rules) => {
  const world = await familyWorld(ALERTING);
  const { account, alert } = world;
  const ids = statuses.map((status) =>
    status === 'deleted' ? 'gone' : account.integrations.create(mailingList(status)),
  );
  account.alerts.update(alert, { integration_ids: ids });
  world.record();
  expect((await world.scan(alert)).rules).toEqual(rules);
});

test('an unconfirmed mailing list in state is one finding, and its address is masked', async () => {
  const world = await familyWorld(ALERTING);
  const { account, integration } = world;
  account.integrations.update(integration, mailingList('confirmed'));
  world.record();
  account.integrations.update(integration, { status: 'needs_confirmation', config: { address: 'eve@example.com' } });
  expect(rulesIn(await world.scanAll())).toEqual([`fastly_integration ${NOBODY}`]);
  const view = await world.view(integration);
  expect(view.paths).toEqual(['changed config > address']);
  expect(view.report.unrepairable[0].reason).toMatch(/never returns its secrets/);
  const { snippets } = await world.engine.code.view({ provider: 'fastly', id: integration });
  expect(JSON.stringify([view, snippets])).not.toContain('@example.com');
});

test('a key that Fastly never returns is listed as not compared, and is stored nowhere', async () => {
  const world = await familyWorld(ALERTING);
  const view = await world.scan(world.integration);
  expect(view.notCompared).toEqual(['config > apikey']);
  expect(JSON.stringify([view, await world.store.cursors.state(`fastly:${world.integration}`)])).not.toContain(
    'SECRET',
  );
});

test('a config that Pulumi has sealed leaves the rest compared', async () => {
  const world = await familyWorld(ALERTING);
  const type = 'fastly:index/integration:Integration';
  const outputs = { name: 'before', type: 'datadog', config: secret({ ciphertext: 'AAAA' }) };
  const resource = { urn: `urn:pulumi:prod::edge::${type}::it`, custom: true, type, id: world.integration, outputs };
  world.states[0].text = stackExport([resource], { secrets_providers: { type: 'cloud' } });
  expect(await world.scan(world.integration)).toMatchObject({ paths: ['changed name'], notCompared: ['config'] });
});

test('the code that keeps an edit has no signature in it', async () => {
  const world = await familyWorld(ALERTING);
  world.account.alerts.update(world.alert, {
    description: 'Sale Managed by Terraform',
    evaluation_strategy: { ...ERRORS.evaluation_strategy, threshold: 0.25 },
  });
  await world.scan();
  const { snippets } = await world.engine.code.view({ provider: 'fastly', id: world.alert });
  expect(snippets[0].code).toMatch(
    /description = "Sale" # was "Too many 5xx"\s+evaluation_strategy {\s+threshold = 0.25/,
  );
});

test('250 alerts take a call per page, at first and when quiet', async () => {
  const world = await familyWorld(ALERTING);
  const { account, fastly, integration } = world;
  const ids = Array.from({ length: 249 }, (_, n) =>
    account.alerts.create({ ...ERRORS, name: `alert ${n}`, integration_ids: [integration] }),
  );
  world.writeState(
    world.recorded,
    ids.map((id) => alertResource(account, id)),
  );
  for (const _scan of ['first', 'quiet']) {
    fastly.requests.clear();
    await world.scanOnTimer();
    expect(fastly.requests.all().filter(({ path }) => ALERTING.calls.test(path))).toHaveLength(4);
  }
});

const strategy = (more) => ({ evaluation_strategy: [{ ...ERRORS.evaluation_strategy, ignore_below: 0, ...more }] });
const below = (threshold) => strategy({ type: 'below_threshold', threshold });

test.each([
  ['no integration', {}, { integration_ids: [] }, [`high ${NOBODY}`]],
  ['another integration', {}, { integration_ids: ['other'] }, []],
  ['a higher threshold', {}, strategy({ threshold: 0.5 }), ['low fastly/alert-loosened']],
  ['a lower threshold', {}, strategy({ threshold: 0.05 }), []],
  ['a lower floor', below(10), below(1), ['low fastly/alert-loosened']],
  ['a higher floor', below(10), below(20), []],
])('a plan that gives an alert %s', async (_, was, becomes, expected) => {
  const { recorded, alert } = await familyWorld(ALERTING);
  expect(await hazardsOf(changed(recorded, alert, was), changed(recorded, alert, becomes))).toEqual(expected);
});
