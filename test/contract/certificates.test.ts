import { expect } from 'vitest';
import { DAY, HOUR } from '../../src/core/time/clock.ts';
import { CERTIFICATES } from './cdns/certificates.ts';
import { WILDCARDS } from './cdns/wildcards.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';

/** Front Door's world always has these. */
const USUAL = ['azure/domain-validation-pending', 'azure/domain-in-no-security-policy'];

async function certifiedWorld(createWorld, cdn, daysLeft, { isInState = false, isManaged = false } = {}) {
  const world = withChannels(await createWorld());
  const inDays = (days) => world.clock.now() + days * DAY;
  const certificate = CERTIFICATES[cdn](world, { expiresAt: inDays(daysLeft), isManaged });
  world.writeState(certificate.state(isInState));
  return Object.assign(world, {
    certificate,
    inDays,
    /** Lets that many days pass, and answers with the findings of the whole fleet. */
    async after(days) {
      world.clock.advance(days * DAY + HOUR);
      await world.scan();
      const all = await world.store.services.all();
      const findings = all.flatMap(({ report }) => report.resources.flatMap(({ findings }) => findings));
      return findings.filter(({ rule }) => !USUAL.includes(rule));
    },
    healths: async () => (await world.engine.views.fleet()).services.map(({ verdicts }) => verdicts.health),
  });
}

const expiring = (severity) => [{ rule: 'certificate-expiring', severity }];

for (const isInState of [true, false])
  onEveryCdn(
    `a certificate in ${isInState ? 'a' : 'no'} state warns at 21 days and pages at 3, while its service is not down`,
    async (createWorld, cdn) => {
      const world = await certifiedWorld(createWorld, cdn, 22, { isInState });
      expect(await world.after(0)).toEqual([]);

      const warned = await world.after(1);
      expect(warned).toMatchObject(expiring('high'));
      expect(await world.after(17)).toEqual(warned);
      expect(world.pages()).toEqual([]);

      expect(await world.after(1)).toMatchObject(expiring('critical'));
      expect(world.pages()).toEqual(['trigger']);
      expect(await world.healths()).not.toContain('down');
      expect((await world.view()).verdicts.serving).toBe('yes');

      world.certificate.replace(world.inDays(90));
      world.writeState(world.certificate.state(isInState));
      expect(await world.after(0)).toEqual([]);
      expect(world.pages()).toEqual(['resolve']);
    },
  );

onEveryCdn('a certificate that has just expired is an outage', async (createWorld, cdn) => {
  const world = await certifiedWorld(createWorld, cdn, 1);
  await world.after(0);
  expect(await world.after(1)).toMatchObject([{ severity: 'critical', title: expect.stringMatching(/expired on/) }]);
  expect(await world.healths()).toContain('down');
});

onEveryCdn('a certificate that expired months ago pages nobody', async (createWorld, cdn) => {
  const world = await certifiedWorld(createWorld, cdn, -90);
  expect(await world.after(0)).toMatchObject([{ rule: 'certificate-expiring' }]);
  expect(world.pages()).toEqual([]);
  expect(await world.healths()).not.toContain('down');
});

onEveryCdn('an expired certificate that another has replaced is no problem', async (createWorld, cdn) => {
  const world = await certifiedWorld(createWorld, cdn, -1, { isInState: true });
  world.certificate.replace(world.inDays(90));
  world.writeState(world.certificate.state(true));
  expect(await world.after(0)).toEqual([]);
});

onEveryCdn('a certificate that the CDN renews is quiet until that is overdue', async (createWorld, cdn) => {
  const days = { Fastly: 10, Akamai: 20, 'Front Door': 45 }[cdn];
  const world = await certifiedWorld(createWorld, cdn, days, { isManaged: true });
  expect(await world.after(1)).toEqual([]);
  expect(await world.after(days - 6)).toMatchObject(expiring('high'));
});

onEveryCdn('a read that fails does not end the warning', async (createWorld, cdn) => {
  const world = await certifiedWorld(createWorld, cdn, 2);
  await world.after(0);
  expect(world.pages()).toEqual(['trigger']);
  world.simulator.faults.on({ path: world.certificate.calls }).respond(403);
  await world.after(0);
  expect((await world.view()).outcomes).toEqual(['open']);
  expect(world.pages()).toEqual([]);
});

onEveryCdn('a wildcard in no state is one alert, however many services it serves', async (createWorld, cdn) => {
  const world = withChannels(await createWorld());
  const wildcard = WILDCARDS[cdn](world, ['alpha', 'beta', 'gamma'], world.clock.now() + 22 * DAY);
  world.writeState(wildcard.resources());
  const after = async (days) => {
    world.clock.advance(days * DAY + HOUR);
    await world.scan(wildcard.firstId);
    return { messages: world.messages(), pages: world.received.pagerduty.splice(0).filter((one) => one.event_action) };
  };
  await after(0);

  const warned = await after(1);
  expect(warned).toMatchObject({ messages: [{ severity: 'high' }], pages: [] });
  expect(warned.messages[0].title).toContain('and 2 other services');
  expect(warned.messages[0].lines).not.toContain('Author unknown');
  expect(warned.messages[0].lines.at(-1)).toMatch(/^Affects 3 services/);

  const paged = await after(18);
  expect(paged).toMatchObject({ messages: [{ severity: 'critical' }], pages: [{ event_action: 'trigger' }] });

  const renew = (names) => {
    wildcard.renew(names, world.clock.now() + 90 * DAY);
    world.writeState(wildcard.resources());
    return after(0);
  };
  expect(await renew(['alpha'])).toEqual({ messages: [], pages: [] });
  expect(await renew(['beta', 'gamma'])).toMatchObject({
    messages: [{ title: expect.stringMatching(/^Resolved/) }],
    pages: [{ event_action: 'resolve', dedup_key: paged.pages[0].dedup_key }],
  });
});
