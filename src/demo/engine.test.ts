import { beforeAll, describe, expect, it } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import type { FleetView, ServiceView } from '../api/views.ts';
import type { Engine } from '../engine/engine.ts';
import { libsqlDialect } from '../store/drivers/libsql.ts';
import { Store } from '../store/store.ts';
import { createDemoEngine } from './engine.ts';

const MONTH = { hours: 30 * 24 };

let engine: Engine;
let fleet: FleetView;
const views = new Map<string, ServiceView>();
const logged: unknown[] = [];

beforeAll(async () => {
  const store = await Store.open(libsqlDialect(':memory:'));
  ({ engine } = await createDemoEngine(store, createManualClock(), { error: (details) => logged.push(details) }));
  await engine.scanner.refresh();
  await engine.history.catchUp();
  fleet = await engine.views.fleet();
  for (const service of fleet.services) views.set(service.name, await engine.views.service(service, MONTH));
  return () => store.close();
}, 120_000);

describe('the demo', () => {
  it('has 41 services, two certificates and a WAF over the three CDNs, each with a label, and logs nothing', () => {
    const count = (name: string): number => fleet.services.filter(({ provider }) => provider === name).length;
    expect(['fastly', 'akamai', 'azure'].map(count)).toEqual([26, 10, 8]);
    expect(fleet.services.filter(({ labels }) => labels.length !== 1)).toEqual([]);
    expect(logged).toEqual([]);
  });

  it('ends with the four incidents and eight lesser cases, and the rest in sync', () => {
    const unwell = fleet.services.filter(({ verdicts }) => verdicts.health !== 'in-sync');
    expect(Object.fromEntries(unwell.map(({ name, verdicts }) => [name, verdicts.health]))).toEqual({
      'shop-eu': 'down',
      'public-api': 'flagged',
      'streams-eu': 'drifted',
      bookings: 'down',
      checkout: 'flagged',
      'checkout (extended validation)': 'flagged',
      'gift-cards': 'drifted',
      handbook: 'flagged',
      help: 'drifted',
      'production-waf': 'drifted',
      'edge-auth': 'drifted',
      'mobile-api': 'drifted',
      'shop-us': 'drifted',
      search: 'drifted',
      'streams-us': 'drifted',
      www: 'drifted',
    });
  });

  it.each([
    ['shop-us', 'reverted', 'Dana'],
    ['podcasts', 'reverted', 'dana'],
    ['mobile-api', 'applied', 'Terraform CI'],
    ['careers', 'accepted', 'Marco'],
    ['downloads', 'repaired', 'Marco'],
    ['trailers', 'repaired', 'marco'],
    ['loyalty', 'repaired', 'priya@example.com'],
  ])('has drift on %s that ended as %s, and knows that it came from %s', (name, outcome, by) => {
    const endings = views.get(name)?.episodes.map((episode) => `${episode.outcome} ${episode.cause?.by}`);
    expect(new Set(endings)).toEqual(new Set([`${outcome} ${by}`]));
  });

  it('has judged each sample plan against a scan that it trusts', async () => {
    const { entries } = await engine.views.audit({});
    const summaries = entries.filter(({ action }) => action === 'plan.reviewed').map(({ summary }) => summary);
    expect(summaries).toContain('Send more traffic west: 1 high hazard');
  });

  it('has one certificate that expires, and none that is missing', () => {
    const findings = [...views.values()].flatMap(({ report }) => report.resources.flatMap((one) => one.findings));
    expect(findings.filter(({ title }) => /certificate/.test(title))).toMatchObject([
      { severity: 'high', title: expect.stringMatching(/^The certificate for checkout.example.com expires/) },
    ]);
  });

  it('has a WAF that Priya switched to logging, with one button that starts blocking again', () => {
    expect(views.get('production-waf')).toMatchObject({
      episodes: [{ problem: { path: ['mode'], live: 'log' }, cause: { by: 'Priya' } }],
      report: { offers: [{ id: 'restore' }] },
    });
  });

  it('keeps quiet about a hold, a standby service and an ignored path', async () => {
    expect(await engine.holds.view()).toMatchObject({
      holds: [{ owner: 'Dana', covers: [{ name: 'gift-cards', episodeCount: 1 }] }],
      standby: [{ name: 'checkout-blue' }],
      ignored: expect.arrayContaining([
        expect.objectContaining({ name: 'recommendations', paths: [expect.objectContaining({ differenceCount: 2 })] }),
      ]),
    });
    for (const name of ['checkout-blue', 'recommendations']) expect(views.get(name)?.episodes).toEqual([]);
  });

  it('has watched every service for 30 days, but for two refusals of an API', () => {
    const unknown = [...views].filter(([, { observations }]) =>
      observations.some(({ health, isBetweenScans }) => health === 'unknown' && !isBetweenScans),
    );
    expect(unknown.map(([name]) => name).sort()).toEqual(['images', 'intranet']);
    for (const [name, { observations }] of views) {
      expect(observations[0]?.from, name).toBeLessThanOrEqual(fleet.now - MONTH.hours * 3_600_000);
      expect(
        observations.slice(1).filter(({ from }, index) => from !== observations[index]?.to),
        name,
      ).toEqual([]);
    }
  });
});
