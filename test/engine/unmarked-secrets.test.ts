// What only one CDN or one tool has of the masking rule. The rest is in contract/secrets.test.ts.
import { expect, test } from 'vitest';
import { action, condition } from '../../mocks/azure/console/rule-parts.ts';
import { overlayResource } from '../../mocks/azure/terraform.ts';
import { dictionaryItemsResource } from '../../mocks/fastly/terraform.ts';
import { stackExport, stackResource } from '../../mocks/formats/pulumi.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { scrubOlderStore } from '../../src/engine/scrub/older-store.ts';
import { requireUnmasked } from '../../src/http/unmasked.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { fastly } from '../contract/cdns/fastly.ts';
import { withSecrets } from '../contract/cdns/secret-places.ts';
import { restore } from '../contract/repairing.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { evaluate } from '../support/code.ts';
import { runToEnd } from '../support/repairs.ts';
import { createWorld } from '../support/world.ts';

async function onPulumi(more = {}) {
  const world = withSecrets(await fastly.createWorld(), 'Fastly');
  world.states[0].text = stackExport(world.resources().map((resource) => stackResource(resource, more)));
  return world;
}

test('a Pulumi stack is masked by the same rule, and its secrets are restored', async () => {
  const world = await onPulumi();
  const intended = world.servedSecrets();
  expect((await world.scan()).paths).toEqual([]);
  world.plant(2);
  const view = await world.scan();
  expect(view.paths).toHaveLength(4);
  expect(JSON.stringify([view, await world.engine.code.view(world.service)])).not.toContain('PLANTED');
  expect((await runToEnd(world, await world.prepare('restore'))).status).toBe('succeeded');
  expect(world.servedSecrets()).toEqual(intended);
});

test('the code that keeps a live text gives it back whole once its secret is supplied', async () => {
  const world = await onPulumi();
  world.plant(2, ['text']);
  await world.scan();
  const [snippet] = (await world.engine.code.view(world.service)).snippets;
  expect(evaluate(snippet, () => 'PLANTED-text-2').args.snippets).toMatchObject([
    { content: world.account.object('shop', 'snippet', 'edge').content },
  ]);
});

test("ignoreChanges on a health check's header does not put it in a path", async () => {
  const world = await onPulumi({ ignoreChanges: ['healthchecks[0].headers[0]'] });
  const { report } = await world.scan();
  expect(report.resources[0].ignored).toHaveLength(1);
  expect(JSON.stringify(report)).not.toContain('PLANTED');
});

const ignoring = (...path) => ({ policy: { ...NO_POLICY, ignores: [{ path, reason: 'Set by deploys' }] } });

test.each(['X-Build:*', 'X-Build: PLANTED-build'])(
  'the ignored header %s is no drift, and does not go with a repair of the one beside it',
  async (header) => {
    const world = withSecrets(await fastly.createWorld(ignoring('healthcheck', '*', 'headers', header)), 'Fastly');
    const send = (...headers) => world.account.change('shop', { healthcheck: [{ name: 'edge', headers }] });
    send('Authorization: Bearer PLANTED-set-1', 'X-Build: PLANTED-build');
    const { paths, report } = await world.scan();
    expect(paths).toEqual([]);
    expect(JSON.stringify(report)).not.toContain('PLANTED');
    send('Authorization: Bearer PLANTED-set-2', 'X-Build: PLANTED-build');
    expect((await world.scan()).paths).toEqual(['changed healthcheck > edge > headers']);
    const repair = await restore(world, ['healthcheck', 'edge', 'headers']);
    expect(repair.plan.obstacle).toMatch(/X-Build.* is ignored/);
  },
);

test("a hold on one of a health check's headers covers the set once that header differs", async () => {
  const world = withSecrets(await fastly.createWorld(), 'Fastly');
  const send = (...headers) => world.account.change('shop', { healthcheck: [{ name: 'edge', headers }] });
  await world.scan();
  const path = ['healthcheck', '*', 'headers', 'X-Build: *'];
  await world.engine.holds.place({ service: 'shop', path, reason: 'Canary', until: world.clock.now() + HOUR }, 'ana');
  // As an upgrade does, to a hold that the earlier release stored.
  await scrubOlderStore(world.store, { providers: PROVIDERS, mask: createMask(new Uint8Array(32)), now: 0 });
  send('Authorization: Bearer PLANTED-set-2');
  expect((await world.scan()).report.held).toBeUndefined();
  send('Authorization: Bearer PLANTED-set-2', 'X-Build: 2027.1');
  expect(await world.scan()).toMatchObject({ report: { held: [expect.stringContaining('headers')] }, offers: [] });
});

test.each([
  ['session_k8Jq2mZx9Lw4Tn7Vb3Rc5Yd1Hf6G', 'session_*'],
  ['/promo?code=k8Jq2mZx9Lw4', '/promo*'],
  ['k8Jq2mZx9Lw4Tn7Vb3Rc5Yd1Hf6G', 'k8Jq2mZx9Lw4Tn7Vb3Rc5Yd1Hf6G'],
])('an item with the masked key %s is still ignored by %s', async (key, glob) => {
  const world = await createWorld(ignoring('items', glob));
  world.writeState(dictionaryItemsResource(world.account, 'shop', 'flags'));
  world.account.putItems('shop', 'flags', { [key]: 'partner' });
  const view = await world.scan();
  expect(view.paths).toEqual([]);
  expect(JSON.stringify([view, await world.engine.holds.view()])).not.toContain('k8Jq');
});

test('an item whose key is a credential is in no path, and is restored or removed all the same', async () => {
  const [kept, added] = ['partner_k8Jq2mZx9Lw4Tn7Vb3Rc5Yd1Hf6G', 'G6fH1dY5cR3bV7nT4wL9xZm2qJ8k'];
  const world = await createWorld();
  world.account.putItems('shop', 'flags', { [kept]: 'partner' });
  world.writeState(dictionaryItemsResource(world.account, 'shop', 'flags'));
  world.editState((_, instance) => {
    instance.sensitive_attributes = [[{ value: 'items' }, { value: kept }]];
  });
  world.account.putItems('shop', 'flags', { [kept]: null, [added]: 'stranger' });
  const view = await world.scan();
  const stored = [...(await world.store.services.get('fastly:shop')).secretPaths];
  expect(JSON.stringify([view, stored])).not.toMatch(/k8Jq|G6fH/);
  for (const { path } of view.differences) await runToEnd(world, await restore(world, path));
  expect(world.account.items('shop', 'flags')).toEqual({ beta: 'on', [kept]: 'partner' });
});

test.each([
  [2, 'each value', ['actions.0.parameters.value', 'conditions.0.parameters.matchValues.0']],
  [2, 'the lists', ['actions', 'conditions.0']],
  [2, 'the properties', ['']],
  [1, 'the whole text', undefined],
])('azapi %i: where %s of a body is marked sensitive, it is masked and can be restored', async (major, _, marks) => {
  const world = await createAzureWorld();
  const id = world.ids.rule('Security', 'Frames');
  const rule = (round, order) => ({
    order,
    actions: [action('ModifyResponseHeader', { headerAction: 'Append', headerName: 'X-A', value: `PLANTED-${round}` })],
    conditions: [condition('UrlPath', 'Equal', [`PLANTED-${round}`])],
  });
  world.account.update(id, rule(1, 1));
  const overlay = overlayResource(id, { properties: rule(1, 1) }, { major });
  const steps = (mark) => mark.split('.').flatMap((step) => (step ? { value: /\d/.test(step) ? +step : step } : []));
  overlay.instances[0].sensitive_attributes = (marks?.map((mark) => `body.properties.${mark}`) ?? ['body']).map(steps);
  world.writeState(
    world.resources().filter(({ instances }) => instances[0].attributes.id !== id),
    overlay,
  );
  expect((await world.scan()).paths).toEqual([]);

  world.account.update(id, rule(2, 7));
  const view = await world.scan();
  expect(view.differences.map(({ live }) => live.kind ?? live).toSorted()).toEqual([7, 'secret', 'secret']);
  expect(JSON.stringify(view)).not.toContain('PLANTED');
  expect((await world.repair('restore')).status).toBe('succeeded');
  expect(world.live(id)).toMatchObject(rule(1, 1));
});

test.each([{ src: '"‹secret 0123abcd›"' }, { items: [{ value: { kind: 'secret', digest: 'ab' } }] }])(
  'the gateway refuses to write %j',
  (body) => expect(() => requireUnmasked({ method: 'PUT', body })).toThrow(/still masked/),
);
