import { describe, expect, test } from 'vitest';
import { serviceResource } from '../../../mocks/fastly/terraform/service.ts';
import { planDocument, UNTIL_APPLY } from '../../../mocks/shared/plan-document.ts';
import { describeDifference } from '../../../src/core/diff/difference.ts';
import { verdictInWords } from '../../../src/core/review/review.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { addressOf, briefly, changed, hazardsOf, resource, review } from '../../support/review.ts';
import { createWorld, EAST } from '../../support/world.ts';

const VCL = 'fastly_service_vcl';

async function shop(options) {
  const world = await createWorld();
  const before = [serviceResource(world.account, 'shop', options)];
  return { world, before, planned: (edit) => changed(before, before[0].type, edit) };
}

const withBackend =
  (name, fields) =>
  ({ backend }) => ({ backend: backend.map((one) => (one.name === name ? { ...one, ...fields } : one)) });
const withMembers =
  (backends) =>
  ({ director }) => ({ director: [{ ...director[0], backends }] });

describe('the diff of a plan', () => {
  test('a changed weight is one line, although Terraform marks every backend as sensitive', async () => {
    const { before, planned } = await shop();
    const plan = JSON.parse(
      planDocument(before, planned(withBackend(EAST, { weight: 9, ssl_client_key: 'SECRET-key' }))),
    );
    Object.assign(plan.resource_changes[0].change, {
      before_sensitive: { backend: true },
      after_sensitive: { backend: true },
    });
    const result = await review(plan);
    expect(result.changes[0].differences.map(describeDifference)).toEqual([
      `backend › ${EAST} › ssl_client_key: secret changed`,
      `backend › ${EAST} › weight: 99 → 9`,
    ]);
    expect(result).toMatchObject({ verdict: 'clear', hazards: [] });
    expect(JSON.stringify(result)).not.toContain('SECRET');
  });

  test('free text is masked in a set that is marked as a whole, and the rest of it still shows', async () => {
    const { before, planned } = await shop();
    const added = {
      header: [{ name: 'auth', destination: 'http.X-Key', source: '"SECRET-1"' }],
      snippet: [{ name: 'auth', content: 'set req.http.X-Key = "SECRET-2";' }],
      healthcheck: [{ name: 'ping', path: '/?key=SECRET-3', headers: ['Authorization: SECRET-4'] }],
    };
    const plan = JSON.parse(planDocument(before, planned(added)));
    plan.resource_changes[0].change.after_sensitive = { header: true, snippet: true, healthcheck: true };
    const shown = JSON.stringify(await review(plan));
    expect(shown).not.toContain('SECRET');
    expect(shown).toContain('"destination":"http.X-Key"');
  });

  test.each([
    ['an address', withBackend(EAST, { address: UNTIL_APPLY }), 'clear'],
    ["a director's members", withMembers(UNTIL_APPLY), 'incomplete'],
    ['every domain', { domain: UNTIL_APPLY }, 'incomplete'],
    [
      "a dictionary's name",
      ({ dictionary }) => ({ dictionary: [{ ...dictionary[0], name: UNTIL_APPLY }] }),
      'incomplete',
    ],
  ])('whether a plan is cleared that does not know %s', async (_, edit, verdict) => {
    const { before, planned } = await shop();
    expect(await review(planDocument(before, planned(edit)))).toMatchObject({ verdict, hazards: [] });
  });

  test.each([
    ['a field', withBackend(EAST, { address: UNTIL_APPLY })],
    ['a name', withBackend(EAST, { name: UNTIL_APPLY })],
    ['a whole block', () => ({ backend: UNTIL_APPLY, condition: UNTIL_APPLY, dictionary: UNTIL_APPLY })],
    ["a director's members", withMembers(UNTIL_APPLY)],
    ['one member', withMembers([UNTIL_APPLY])],
  ])('%s that is unknown is neither removed nor a hazard', async (_, edit) => {
    const { before, planned } = await shop();
    const { changes, hazards } = await review(planDocument(before, planned(edit)));
    expect(changes[0].differences.map(({ kind }) => kind)).not.toContain('removed');
    expect(changes[0].differences.map(({ live }) => live)).toContainEqual({ kind: 'unknown' });
    expect(hazards).toEqual([]);
  });
});

describe('hazards that the plan alone shows', () => {
  test.each([
    ['an emptied director', withMembers([]), ['high fastly/director-without-backend']],
    [
      'weights of 0',
      ({ backend }) => ({ backend: backend.map((one) => ({ ...one, weight: 0 })) }),
      ['high fastly/director-without-backend'],
    ],
    ['a member that does not exist', withMembers([EAST, 'north']), ['high fastly/director-missing-backend']],
    ['one member fewer', withMembers([EAST]), []],
    ['a condition that a backend still names', () => ({ condition: [] }), ['high fastly/dangling-reference']],
    [
      'a health check that does not exist',
      withBackend('west', { healthcheck: 'ping' }),
      ['high fastly/dangling-reference'],
    ],
    [
      'a renamed dictionary',
      ({ dictionary }) => ({ dictionary: [{ ...dictionary[0], name: 'toggles', dictionary_id: UNTIL_APPLY }] }),
      ['high fastly/contents-lost'],
    ],
    [
      'a dictionary made write-only',
      ({ dictionary }) => ({ dictionary: [{ ...dictionary[0], write_only: true }] }),
      ['high fastly/contents-lost'],
    ],
    [
      'a dictionary whose id is merely unknown',
      ({ dictionary }) => ({ dictionary: [{ ...dictionary[0], dictionary_id: UNTIL_APPLY }] }),
      [],
    ],
    ['a domain fewer', { domain: [{ name: 'other.example.com' }] }, ['high fastly/domain-removed']],
    ['no backend', { backend: [], director: [] }, ['high fastly/no-backend']],
    ['a removed ACL', () => ({ acl: [] }), ['medium fastly/contents-lost']],
  ])('%s', async (_, edit, expected) => {
    const { before, planned } = await shop();
    expect(await hazardsOf(before, planned(edit))).toEqual(expected);
  });

  test('a domain that moves to a resource of its own is not lost', async () => {
    const { before, planned } = await shop();
    const [{ name: fqdn }] = before[0].instances[0].attributes.domain;
    const own = resource('fastly_domain', { id: UNTIL_APPLY, fqdn, service_id: 'shop' });
    expect(await hazardsOf(before, [...planned({ domain: [] }), own])).toEqual([]);
  });

  test('the Next-Gen WAF is switched off', async () => {
    const { planned } = await shop();
    const withWaf = (enabled) => planned({ product_enablement: [{ ngwaf: [{ enabled, workspace_id: 'w' }] }] });
    expect(await hazardsOf(withWaf(true), withWaf(false))).toEqual(['high fastly/waf-disabled']);
    expect(await hazardsOf(withWaf(false), withWaf(true))).toEqual([]);
  });

  test("destroying a dictionary's items is one hazard, with or without the dictionary", async () => {
    const { before, planned } = await shop();
    const [{ dictionary_id }] = before[0].instances[0].attributes.dictionary;
    const attributes = { id: `shop/${dictionary_id}`, service_id: 'shop', dictionary_id, items: { beta: 'on' } };
    const filled = [...before, resource('fastly_service_dictionary_items', attributes)];
    expect(await hazardsOf(filled, before)).toEqual(['high fastly/contents-lost']);
    expect(await hazardsOf(filled, planned({ dictionary: [] }))).toEqual(['medium fastly/contents-lost']);
  });

  test('what was wrong before the plan is not its doing', async () => {
    const { planned } = await shop();
    const before = planned(withMembers([]));
    expect(await hazardsOf(before, changed(before, VCL, { default_ttl: 5 }))).toEqual([]);
  });

  test('destroying or replacing a service is critical, and forgetting it is not', async () => {
    const { before, planned } = await shop();
    expect(await hazardsOf(before, [])).toEqual(['critical fastly/service-destroyed']);
    expect(await hazardsOf(before, planned({ id: UNTIL_APPLY }), { replaced: before.map(addressOf) })).toEqual([
      'critical fastly/service-destroyed',
    ]);
    expect(briefly(await review(planDocument(before, []).replace('["delete"]', '["forget"]')))).toEqual([]);
    expect(await hazardsOf([], planned({ id: UNTIL_APPLY }))).toEqual([]);
  });

  test('incident 2: under fastly_service_v1 a changed weight drops its backend', async () => {
    const { before, planned } = await shop({ legacy: true });
    const { hazards } = await review(planDocument(before, planned(withBackend(EAST, { weight: 9 }))));
    expect(hazards).toMatchObject([
      { rule: 'fastly/backend-dropped-from-director', path: ['director', 'pool', 'backends', EAST] },
    ]);
    expect(await hazardsOf(before, planned(withBackend('static', { weight: 9 })))).toEqual([]);
  });

  test("deleting the WAF's own objects is one hazard each", async () => {
    const { world, before: stored } = await shop();
    world.account.change('shop', {
      dictionary: [{ name: 'Edge_Security' }],
      snippet: [{ name: 'ngwaf_config_init', type: 'init', dynamic: true, content: '#' }],
    });
    const before = [serviceResource(world.account, 'shop')];
    expect(await hazardsOf(before, stored, { stored })).toEqual(Array(2).fill('high fastly/waf-object-deleted'));
  });
});

describe('incident 1: a service that is off', () => {
  async function switchedOff() {
    const { world, before, planned } = await shop();
    world.account.deactivate('shop');
    const connected = {
      environment: { FASTLY_API_KEY: world.fastly.token, FASTLY_API_URL: 'https://fastly.invalid' },
      transport: { fetch: world.fastly.fetch, clock: world.clock },
    };
    return {
      world,
      before,
      planned,
      connected,
      live: (edit, more) => review(planDocument(before, planned(edit)), { ...connected, ...more }),
    };
  }

  test.each([
    ['no changes', {}],
    ['a new name', { name: 'renamed' }],
    ['a version that is not activated', { default_ttl: 5, activate: false }],
  ])('stays off under a plan with %s', async (_, edit) => {
    const { world, live } = await switchedOff();
    expect(briefly(await live(edit))).toEqual(['critical fastly/service-deactivated']);
    expect(world.writes()).toEqual([]);
  });

  test('is switched on by a new version, which matters more on standby', async () => {
    const { live } = await switchedOff();
    const standby = { policy: { ...NO_POLICY, standby: ['shop'] } };
    expect(briefly(await live({ default_ttl: 5 }))).toEqual(['medium fastly/service-reactivated']);
    expect(briefly(await live({ default_ttl: 5 }, standby))).toEqual(['high fastly/service-reactivated']);
    expect(briefly(await live({}, standby))).toEqual([]);
  });

  test('is a skipped check without credentials, and never a plain "no hazards"', async () => {
    const { before } = await switchedOff();
    const result = await review(planDocument(before, before));
    expect(result.skipped).toContainEqual({
      check: expect.stringContaining('switched on'),
      reason: expect.stringContaining('FASTLY_API_KEY'),
    });
    expect(verdictInWords(result)).toMatch(/skipped/);
  });
});
