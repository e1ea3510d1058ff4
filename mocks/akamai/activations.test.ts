import { describe, expect, it } from 'vitest';
import type { Settings } from './store.ts';
import { type Answer, itemsOf, setUp } from './testing/harness.ts';
import { defaultRule, siteTree } from './trees.ts';

const MINUTE = 60_000;

function withDraft(settings: Partial<Settings> = {}) {
  const harness = setUp({ activationMs: 4 * MINUTE, ...settings });
  const { account, id, site, send } = harness;
  account.draft(id);
  const defaults = { propertyVersion: 2, network: 'PRODUCTION', notifyEmails: ['ops@example.com'] };
  return {
    ...harness,
    activate: (body: object = {}) => send(`POST ${site}/activations`, { body: { ...defaults, ...body } }),
    follow: async ({ body }: Answer) => itemsOf(await send(`GET ${body.activationLink}`), 'activations')[0],
    list: async () => itemsOf(await send(`GET ${site}/activations`), 'activations'),
  };
}

describe('an activation', () => {
  it('passes through the zones, and serves only at the end', async () => {
    const { activate, send, clock, account, id } = withDraft();
    const { body } = await activate();
    const seen = [];
    for (let minute = 0; minute <= 4; minute++, clock.advance(MINUTE)) {
      const answer = await send(`GET ${body.activationLink}`);
      seen.push(
        `${itemsOf(answer, 'activations')[0]?.status} v${account.activeVersion(id)} ${answer.headers.get('retry-after')}`,
      );
    }
    expect(seen).toEqual(['PENDING v1 30', 'ZONE_1 v1 30', 'ZONE_2 v1 30', 'ZONE_3 v1 30', 'ACTIVE v2 null']);
    expect(account.activations(id, 'PRODUCTION')).toMatchObject([{ status: 'INACTIVE' }, { status: 'ACTIVE' }]);
  });

  it('is refused for the served version, and while another is pending on that network', async () => {
    const { activate } = withDraft();
    expect((await activate({ propertyVersion: 1 })).verdict).toBe('422 activation/already-activated');
    await activate();
    expect((await activate()).verdict).toBe('422 activation/still-pending');
    expect((await activate({ network: 'STAGING' })).status).toBe(201);
  });

  it('is refused for a tree with errors, and without an address', async () => {
    const { activate, account, id } = withDraft();
    expect((await activate({ notifyEmails: [] })).verdict).toBe('400 activation/bad-notifyemails');
    account.edit(id, 2, { rules: defaultRule() });
    expect((await activate({ acknowledgeAllWarnings: true })).verdict).toBe('400 activation/validation-errors');
  });

  it('needs each warning acknowledged', async () => {
    const { activate, account, id } = withDraft({ warnings: ['Mind the gap.'] });
    account.edit(id, 2, { rules: siteTree({ withWarning: true }) });
    const idsIn = ({ body }: Answer) => (body.warnings as { messageId: string }[]).map(({ messageId }) => messageId);
    const [first, second] = idsIn(await activate());
    const partly = await activate({ acknowledgeWarnings: [first] });
    expect([partly.verdict, idsIn(partly)]).toEqual(['400 activation/warnings-not-acknowledged', [second]]);
    expect((await activate({ acknowledgeWarnings: [first, second] })).status).toBe(201);
  });

  it('needs a complete compliance record on production, where demanded', async () => {
    const { activate } = withDraft({ demandsComplianceRecord: true });
    expect((await activate({ network: 'STAGING' })).status).toBe(201);
    expect((await activate()).verdict).toBe('400 activation/missing-compliance-record');
    expect((await activate({ complianceRecord: { noncomplianceReason: 'NONE' } })).status).toBe(400);
    expect((await activate({ complianceRecord: { noncomplianceReason: 'EMERGENCY' } })).status).toBe(201);
  });

  it('counts against a daily allowance', async () => {
    const { activate, clock } = withDraft({ activationsPerDay: 1 });
    expect((await activate()).verdict).toBe('429 rate-limit-exceeded.activations');
    clock.advance(24 * 60 * MINUTE);
    expect((await activate()).status).toBe(201);
  });

  it.each([
    ['fail', 'FAILED', 1],
    ['hang', 'PENDING', 2],
  ] as const)('can be made to %s', async (outcome, status, servedOnceFinished) => {
    const { activate, follow, account, clock, id } = withDraft();
    account.nextActivation(outcome);
    const started = await activate();
    clock.advance(600 * MINUTE);
    expect([(await follow(started))?.status, account.activeVersion(id)]).toEqual([status, 1]);
    account.finishActivations(id);
    expect(account.activeVersion(id)).toBe(servedOnceFinished);
  });

  it('can be cancelled only while PENDING, and then leaves the list', async () => {
    const { activate, follow, list, send, clock } = withDraft();
    const [cancelled, late] = [await activate(), await activate({ network: 'STAGING' })];
    await send(`DELETE ${cancelled.body.activationLink}`);
    clock.advance(MINUTE);
    expect((await send(`DELETE ${late.body.activationLink}`)).verdict).toBe(
      '422 activation-cancellation/unprocessable-status',
    );
    clock.advance(10 * MINUTE);
    expect(await follow(cancelled)).toMatchObject({ status: 'ABORTED' });
    expect((await list()).filter(({ network }) => network === 'PRODUCTION')).toMatchObject([
      { propertyVersion: 1, status: 'ACTIVE' },
    ]);
  });

  it('is recorded even when its answer is lost', async () => {
    const { activate, list, faults, requests } = withDraft();
    faults.on({ method: 'POST', path: /activations/ }).respond(500, { afterEffect: true });
    await activate();
    expect(requests.writes()).toMatchObject([{ status: 500 }]);
    expect((await list())[0]).toMatchObject({ propertyVersion: 2, status: 'PENDING' });
  });

  it('that deactivates ends as ACTIVE, with nothing served', async () => {
    const { activate, follow, clock, send, site } = withDraft();
    expect((await activate({ activationType: 'DEACTIVATE' })).verdict).toBe(
      '422 deactivation/not-active-in-production',
    );
    const started = await activate({ activationType: 'DEACTIVATE', propertyVersion: 1 });
    clock.advance(4 * MINUTE);
    expect(await follow(started)).toMatchObject({ status: 'ACTIVE', activationType: 'DEACTIVATE' });
    expect(itemsOf(await send(`GET ${site}`), 'properties')).toMatchObject([
      { productionVersion: null, stagingVersion: 1 },
    ]);
  });
});

describe('fast fallback', () => {
  const fallBack = { propertyVersion: 1, useFastFallback: true };

  it('returns to the previous version in seconds, and only once', async () => {
    const { activate, list, account, id, clock } = withDraft();
    account.activate(id, 2);
    clock.advance(59 * MINUTE);
    expect((await list())[0]?.fallbackInfo).toMatchObject({
      canFastFallback: true,
      fallbackVersion: 1,
      fastFallbackExpirationTime: clock.now() / 1000 + 60,
    });
    await activate(fallBack);
    clock.advance(5000);
    expect(account.activeVersion(id)).toBe(1);
    expect((await activate({ useFastFallback: true })).status).toBe(422);
  });

  it.each([
    ['after an hour', {}, 60],
    ['after a hostname change', { hostnames: ['new.example.com'] }, 0],
  ])('is not offered %s', async (_, edit, minutes) => {
    const { activate, list, account, id, clock } = withDraft();
    account.change(id, edit);
    clock.advance(minutes * MINUTE);
    expect((await list())[0]?.fallbackInfo).toMatchObject({ canFastFallback: false });
    expect((await activate(fallBack)).verdict).toBe('422 activation/fast-fallback-unavailable');
  });

  it('goes to no version but the previous one', async () => {
    const { activate, account, id } = withDraft();
    account.activate(id, 2);
    account.change(id);
    expect((await activate(fallBack)).status).toBe(422);
  });
});
