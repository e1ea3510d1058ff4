import { describe, expect, test } from 'vitest';
import { serviceResource } from '../../../mocks/fastly/terraform.ts';
import { tlsResource } from '../../../mocks/fastly/tls/terraform.ts';
import { DAY, MINUTE } from '../../../src/core/time/clock.ts';
import { familyWorld } from '../../contract/families/suite.ts';
import { createWorld } from '../../support/world.ts';
import { createFastlyWorld } from './account.ts';
import { TLS } from './tls.ts';

const SHOP = 'shop.example.com';

/** Every finding and difference in the fleet. */
async function problemsIn(world) {
  await world.scan();
  return (await world.store.services.all())
    .flatMap(({ report }) => report.resources)
    .flatMap(({ type, findings, differences }) => [
      ...findings.map(({ severity, rule }) => `${type}: ${severity} ${rule}`),
      ...differences.map(({ path }) => `${type}: ${path.join(' > ')}`),
    ]);
}

describe('a subscription', () => {
  test('is renewed with no drift, also for an activation that names its certificate', async () => {
    const world = await familyWorld(TLS);
    const { tls, subscription, issued } = world;
    world.writeState(world.recorded, tlsResource(tls, tls.activationsOf(issued)[0].id, { name: 'own' }));
    tls.update(subscription, { state: 'renewing' });
    expect(await problemsIn(world)).toEqual([]);
    tls.issue(subscription);
    expect(await problemsIn(world)).toEqual([]);
  });

  test('has the configuration of its activations, and not the one that it began with', async () => {
    const world = await familyWorld(TLS);
    const move = (configuration_id) =>
      world.tls.activationsOf(world.issued).map(({ id }) => world.tls.update(id, { configuration_id }));
    move('newer');
    world.record();
    expect(await problemsIn(world)).toEqual([]);
    move('other');
    expect(await problemsIn(world)).toEqual(['fastly_tls_subscription: configuration_id']);
  });

  test('with a short life is quiet until its renewal is overdue, or blocked', async () => {
    const world = await createWorld();
    const { tls } = world.account;
    const id = tls.subscribe([SHOP], 'certainly');
    tls.issue(id, { expiresAt: world.clock.now() + 10 * DAY });
    const expiring = ['fastly_service_vcl: high certificate-expiring'];
    expect(await problemsIn(world)).toEqual([]);
    tls.update(id, { state: 'renewing', warnings: [{ type: 'dns', instructions: 'Add the record' }] });
    expect(await problemsIn(world)).toEqual(expiring);
    tls.update(id, { warnings: [] });
    world.clock.advance(3 * DAY);
    expect(await problemsIn(world)).toEqual(expiring);
  });

  test('from Certainly that has not begun to renew is quiet until its last days', async () => {
    const world = await createWorld();
    const { tls } = world.account;
    tls.issue(tls.subscribe([SHOP], 'certainly'), { expiresAt: world.clock.now() + 6 * DAY });
    expect(await problemsIn(world)).toEqual([]);
    world.clock.advance(DAY);
    expect(await problemsIn(world)).toEqual(['fastly_service_vcl: high certificate-expiring']);
  });

  test('is stuck after a day of waiting, and then fails', async () => {
    const world = await createWorld();
    const { tls } = world.account;
    const id = tls.subscribe([SHOP]);
    world.writeState(tlsResource(tls, id));
    world.service.id = id;
    expect(await problemsIn(world)).toEqual([]);
    world.clock.advance(DAY);
    expect(await problemsIn(world)).toEqual(['fastly_tls_subscription: medium fastly/subscription-stuck']);
    tls.update(id, { state: 'failed' });
    expect(await problemsIn(world)).toEqual(['fastly_tls_subscription: high fastly/subscription-failed']);
  });
});

describe('a domain without TLS', () => {
  const LOST = ['fastly_service_vcl: critical fastly/domain-without-tls'];

  test('is a problem once it had some, even if that was all of the account and a restart came between', async () => {
    const world = await createWorld();
    const { tls } = world.account;
    const activation = tls.activate(tls.upload(['*.example.com']), '*.example.com');
    expect(await problemsIn(world)).toEqual([]);
    tls.delete(activation);
    world.restart();
    expect(await problemsIn(world)).toEqual(LOST);
    expect((await world.view()).verdicts).toMatchObject({ health: 'down', serving: 'yes' });
  });

  test('is an outage beside its deleted subscription, and stays one when a refresh has dropped that', async () => {
    const world = await familyWorld(TLS);
    await world.scan();
    world.tls.delete(world.subscription);
    expect(await problemsIn(world)).toEqual(['fastly_tls_subscription: high resource-missing', ...LOST]);
    world.writeState(world.recorded.filter(({ type }) => !type.includes('subscription')));
    expect(await problemsIn(world)).toEqual(expect.arrayContaining(LOST));
  });

  test('is found where its subscription is as state has it', async () => {
    const world = await familyWorld(TLS);
    await world.scan();
    world.tls.delete(world.tls.activationsOf(world.issued)[0].id);
    expect(await problemsIn(world)).toEqual(LOST);
  });

  test("is info if it never had any, and nothing for Fastly's own domains", async () => {
    const world = await createWorld();
    const { account } = world;
    const names = ['shop.global.ssl.fastly.net', 'a.b.example.com', '*.example.org'];
    account.change('shop', { domain: names.map((name) => ({ name })) });
    world.writeState();
    account.tls.uploadToPlatform(['*.example.com', 'one.example.org']);
    expect((await world.scan()).report.resources[0].findings).toMatchObject([
      { severity: 'info', title: 'No certificate for a.b.example.com' },
    ]);
  });
});

test('a mutual authentication in no state that stops being enforced is found on the service', async () => {
  const world = await createWorld();
  const { tls } = world.account;
  const mutual = tls.demandClientCertificates('partners', [tls.activate(tls.upload([SHOP]), SHOP)]);
  expect(await problemsIn(world)).toEqual([]);
  tls.update(mutual, { enforced: false });
  expect(await problemsIn(world)).toEqual(['fastly_service_vcl: high fastly/client-certificates-not-demanded']);
});

test('a mutual authentication that is detached is one difference', async () => {
  const world = await familyWorld(TLS);
  world.tls.update(world.activation, { mutual_authentication_id: null });
  expect(await problemsIn(world)).toEqual([`fastly_tls_mutual_authentication: activation_ids > ${world.activation}`]);
});

describe('an activation whose state names a mutual authentication', () => {
  const mutualIn = (world) => tlsResource(world.tls, world.mutual);
  const othersIn = (world) => world.recorded.filter(({ type }) => type !== 'fastly_tls_mutual_authentication');
  const detach = ({ tls, activation }) => tls.update(activation, { mutual_authentication_id: null });

  test.each([
    ['destroyed that', ({ tls, mutual }) => tls.delete(mutual) ?? []],
    [
      'took it out of `activation_ids`',
      (world) => {
        world.tls.update(world.tls.activationsOf(world.issued)[0].id, { mutual_authentication_id: world.mutual });
        return mutualIn(world);
      },
    ],
  ])('has no drift after an apply that %s, though the provider keeps the id', async (_, apply) => {
    const world = await familyWorld(TLS);
    detach(world);
    world.writeState(othersIn(world), apply(world));
    expect(await problemsIn(world)).toEqual([]);
    expect((await world.view(world.certificate)).notCompared).toEqual(['mutual_authentication_id']);
  });

  test('has drift once it is detached from one that it attached itself to', async () => {
    const world = await familyWorld(TLS);
    detach(world);
    world.writeState(othersIn(world), mutualIn(world));
    expect(await problemsIn(world)).toEqual(['fastly_tls_activation: mutual_authentication_id']);
  });

  test('has no drift where only the mutual authentication tells of the link', async () => {
    const world = await familyWorld(TLS);
    world.writeState(othersIn(world));
    const data = [world.activation, ...world.tls.activationsOf(world.issued).map(({ id }) => id)].map((id) => {
      const { certificate_id, configuration_id, domain } = world.tls.get(id).fields;
      const links = { tls_certificate: certificate_id, tls_configuration: configuration_id, tls_domain: domain };
      return { id, relationships: Object.fromEntries(Object.entries(links).map(([to, id]) => [to, { data: { id } }])) };
    });
    world.fastly.faults.on({ path: /^\/tls\/activations\?/ }).respond(200, { body: JSON.stringify({ data }) });
    expect(await problemsIn(world)).toEqual([]);
  });
});

test('nothing is repaired, and the page says what to do instead', async () => {
  const world = await familyWorld(TLS);
  world.tls.update(world.certificate, { serial_number: '7' });
  world.tls.delete(world.activation);
  const { report, offers } = await world.scan(world.certificate);
  expect(offers).toEqual([]);
  expect(report.unrepairable.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/takes the certificate or key itself/),
    expect.stringMatching(/terraform state rm/),
  ]);
  expect(JSON.stringify(await world.store.services.all())).not.toContain('SECRET');
});

test('an account without Platform TLS is checked all the same', async () => {
  const world = await createWorld();
  world.fastly.faults.on({ path: /^\/tls\/bulk/ }).respond(403);
  world.account.tls.activate(world.account.tls.upload([SHOP], { expiresAt: world.clock.now() + 9 * DAY }), SHOP);
  expect(await problemsIn(world)).toEqual(['fastly_service_vcl: high certificate-expiring']);
});

test('a domain on Platform TLS has not lost its certificate when that list is refused after a restart', async () => {
  const world = await createWorld();
  world.account.tls.uploadToPlatform([SHOP]);
  expect(await problemsIn(world)).toEqual([]);
  world.fastly.faults.on({ path: /^\/tls\/bulk/ }).respond(403);
  world.restart();
  expect(await problemsIn(world)).toEqual([]);
  expect((await world.view()).report.resources[0].notCompared).toContainEqual(
    expect.objectContaining({ reason: expect.stringMatching(/Not checked.*TLS management/) }),
  );
});

describe('calls', () => {
  /** Of scans that each come after a further wait. */
  async function callsOf(own, ...waits) {
    const counts = [];
    for (const wait of waits) {
      own.clock.advance(wait);
      counts.push((await own.look()).calls.filter((path) => TLS.calls.test(path)).length);
    }
    return counts;
  }

  test('an account with no TLS costs two every five minutes', async () => {
    const own = await createFastlyWorld();
    expect(await callsOf(own, 0, MINUTE)).toEqual([2, 0]);
    own.clock.advance(5 * MINUTE);
    await own.look();
    await expect.poll(() => own.fastly.requests.all().filter(({ path }) => TLS.calls.test(path))).toHaveLength(2);
  });

  test('what is in state costs a call a minute for each page of each list', async () => {
    const own = await createFastlyWorld();
    const made = TLS.arrange(own);
    const more = Array.from({ length: 150 }, (_, index) => made.tls.activate(made.certificate, `${index}.test`));
    own.world.writeState(
      serviceResource(own.account, 'shop'),
      TLS.resources(made),
      more.map((id, indexKey) => tlsResource(made.tls, id, { name: 'more', indexKey })),
    );
    await own.readState();
    expect(await callsOf(own, 0, 0, MINUTE)).toEqual([7, 0, 7]);
  });
});
