import { describe, expect, it } from 'vitest';
import { fallbackInfo } from '../akamai/rules/fallback.ts';
import { rulesString } from '../akamai/terraform.ts';
import type { Rule } from '../akamai/trees.ts';
import { resourceOf } from '../azure/terraform.ts';
import { createManualClock } from '../clock.ts';
import { type StateResource, serviceResource } from '../fastly/terraform.ts';
import { BOOKINGS, PARTNERS } from './azure.ts';
import { SCRIPT_MINUTES } from './script.ts';
import { createDemoWorld, type DemoWorld } from './world.ts';

const MINUTE = 60_000;
const END = Date.parse('2026-03-03T09:00:00Z');

function worldAt(minutesAgo: number): DemoWorld {
  const clock = createManualClock(END - SCRIPT_MINUTES * MINUTE);
  const world = createDemoWorld(clock);
  for (const entry of world.script.filter((candidate) => candidate.minutesAgo >= minutesAgo)) {
    clock.advance(END - entry.minutesAgo * MINUTE - clock.now());
    entry.play();
  }
  return world;
}

function recordedServices(world: DemoWorld): { type: string; attributes: Record<string, unknown> }[] {
  return world
    .states()
    .flatMap(({ text }): StateResource[] => JSON.parse(text).resources)
    .filter(({ type }) => /^fastly_service_(vcl|compute|v1)$/.test(type))
    .flatMap(({ type, instances }) => instances.map(({ attributes }) => ({ type, attributes })));
}

/** A rate limiter's id changes with every clone, so it says nothing about content. */
function comparable(attribute: unknown): string {
  return JSON.stringify(attribute, (key, value) => (key === 'ratelimiter_id' ? undefined : value));
}

/** For each service, the attributes that a refresh would change, other than a version's number and comment. */
function drift(world: DemoWorld): Record<string, string[]> {
  const entries = recordedServices(world).map(({ type, attributes }) => {
    const options = { legacy: type === 'fastly_service_v1', activate: attributes.activate === true };
    const live = serviceResource(world.fastly.account, String(attributes.id), options).instances[0]?.attributes ?? {};
    const changed = Object.keys(live).filter((key) => comparable(live[key]) !== comparable(attributes[key]));
    return [String(attributes.name), changed.filter((key) => !/_version$|^version_comment$/.test(key)).sort()] as const;
  });
  return Object.fromEntries(entries.filter(([, changed]) => changed.length > 0));
}

const recorded = (world: DemoWorld, name: string): Record<string, unknown> | undefined =>
  recordedServices(world).find(({ attributes }) => attributes.name === name)?.attributes;

const get = ({ fastly }: DemoWorld, path: string): Promise<Response> =>
  fastly.fetch(new Request(`http://127.0.0.1${path}`, { headers: { 'fastly-key': fastly.token } }));

describe('the demo world', () => {
  it('starts with 22 of its 24 services in state, differing only by what the WAF added', async () => {
    const world = worldAt(SCRIPT_MINUTES);
    expect(await (await get(world, '/service?per_page=100')).json()).toHaveLength(24);
    expect(recordedServices(world)).toHaveLength(22);
    expect(drift(world)).toEqual({ checkout: ['dictionary', 'dynamicsnippet'] });
    expect(recorded(world, 'shop-staging')).toMatchObject({ activate: false, active_version: 14, cloned_version: 15 });
  });

  it('dates the existing versions in order, before the script begins', () => {
    const { account } = worldAt(24 * 60).fastly;
    const times = account.service(account.serviceId('shop-eu')).versions.map(({ createdAt }) => Date.parse(createdAt));
    expect(new Set(times).size).toBe(11);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(times.at(-1)).toBeLessThan(END - 7 * 24 * 60 * MINUTE);
  });

  it('ends with drift only where the script leaves it', () => {
    expect(drift(worldAt(0))).toEqual({
      checkout: ['dictionary', 'dynamicsnippet'],
      help: ['snippet'],
      recommendations: ['backend'],
      search: ['backend'],
      'shop-eu': ['header', 'name'],
      www: ['default_ttl', 'logging_datadog', 'logging_syslog', 'snippet'],
    });
  });

  it('has Dana switch off the shop while a hotfix that state lacks is serving', () => {
    const world = worldAt(0);
    const { account } = world.fastly;
    const id = account.serviceId('shop-eu-old');
    expect(recorded(world, 'shop-eu')).toMatchObject({ active_version: 11 });
    expect(account.activeVersion(id)).toBeNull();
    expect(account.events(id).at(-1)).toMatchObject({
      description: "Version '12' was deactivated",
      createdAt: '2026-03-03T08:35:00Z',
    });
  });

  it('loses a director member in an apply, which state records under a higher serial', () => {
    const [before, after] = [worldAt(190), worldAt(180)];
    const serial = (world: DemoWorld): number => JSON.parse(world.states()[0]?.text ?? '').serial;
    expect(recorded(before, 'public-api')?.director).toMatchObject([{ backends: { length: 2 } }]);
    expect(recorded(after, 'public-api')?.director).toMatchObject([{ backends: ['Public API (west)'] }]);
    expect(serial(after)).toBe(serial(before) + 1);
  });

  it('reverts the edit to the blog after two hours', () => {
    expect(drift(worldAt(18 * 60)).blog).toEqual(['backend']);
    expect(drift(worldAt(17 * 60)).blog).toBeUndefined();
  });

  it.each([
    [801, 200],
    [800, 503],
    [756, 503],
    [755, 200],
  ])('%i minutes before the end, answers a read of the image presets with %i', async (minutesAgo, status) => {
    const world = worldAt(minutesAgo);
    const id = world.fastly.account.serviceId('images');
    const presets = world.fastly.account.objectId(id, 'dictionary', 'presets');
    expect((await get(world, `/service/${id}/dictionary/${presets}/items`)).status).toBe(status);
  });

  it('is the same on every run', () => {
    expect(worldAt(0).states()).toEqual(worldAt(0).states());
  });
});

describe('the streams on Akamai', () => {
  const resources = (world: DemoWorld): StateResource[] =>
    JSON.parse(world.states().find(({ name }) => name === 'streams.tfstate')?.text ?? '').resources;
  const countRules = ({ children }: Rule): number => children.reduce((sum, child) => sum + 1 + countRules(child), 0);

  /** The properties whose production tree is not the one in state. */
  function drifted(world: DemoWorld): unknown[] {
    return resources(world)
      .filter(({ type }) => type === 'akamai_property')
      .flatMap(({ instances }) => instances.map(({ attributes }) => attributes))
      .filter(({ id, rules }) => {
        const served = world.akamai.account.version(String(id), 'PRODUCTION');
        return rulesString(served.rules, served.note) !== rules;
      })
      .map(({ name }) => name);
  }

  it('has a module per region, one include, and a property that no state holds', () => {
    const world = worldAt(24 * 60);
    const addresses = (module?: string): string[] =>
      resources(world)
        .filter((each) => each.module === module)
        .map(({ type, name }) => `${type}.${name}`);
    for (const region of ['eu', 'us', 'ap']) {
      expect(addresses(`module.property["${region}"]`)).toEqual([
        'akamai_cp_code.this',
        'akamai_edge_hostname.this',
        'akamai_property.this',
        'akamai_property_activation.staging',
        'akamai_property_activation.production',
      ]);
    }
    expect(addresses()).toContain('akamai_property_include.shared');
    expect(JSON.stringify(resources(world))).not.toContain(world.akamai.account.idOf('press-kit'));
  });

  it('starts clean and ends with two of three regions drifted, one under a draft', () => {
    expect(drifted(worldAt(24 * 60))).toEqual([]);
    const world = worldAt(0);
    const { account } = world.akamai;
    expect(drifted(world)).toEqual(['streams-eu', 'streams-us']);
    expect(account.activeVersion(account.idOf('streams-us'))).toBe(4);
    expect(account.version(account.idOf('streams-us'))).toMatchObject({ number: 5, updatedByUser: 'marco' });
  });

  it('has Dana lose most rules on production, recently enough to fall back', () => {
    const { account } = worldAt(0).akamai;
    const id = account.idOf('streams-eu');
    const asset = account.asset(id);
    expect([countRules(account.rules(id, 'STAGING')), countRules(account.rules(id, 'PRODUCTION'))]).toEqual([15, 3]);
    expect(account.version(id, 'PRODUCTION').updatedByUser).toBe('dana');
    expect(asset.activations.map((each) => fallbackInfo(asset, each, END)).at(-1)).toMatchObject({
      canFastFallback: true,
      fallbackVersion: 3,
    });
  });
});

describe('the profiles on Front Door', () => {
  const resources = (world: DemoWorld): StateResource[] =>
    JSON.parse(world.states().find(({ name }) => name === 'front-door.tfstate')?.text ?? '').resources;

  /** What a refresh would change in one module, which knows nothing of overlays. */
  function refreshed(world: DemoWorld, module: string): string[] {
    return resources(world)
      .filter((each) => each.module === module && !/association|azapi/.test(each.type))
      .flatMap(({ name, instances: [{ attributes }] }) => {
        const live = resourceOf(world.azure.account, String(attributes.id)).instances[0]?.attributes ?? {};
        const changed = Object.keys(live).filter((key) => comparable(live[key]) !== comparable(attributes[key]));
        return changed.map((key) => `${name}.${key}`);
      });
  }

  it('has Marco change a weight and put a route on its default domain, about an hour ago', () => {
    expect(refreshed(worldAt(75), 'module.bookings')).toEqual([]);
    expect(refreshed(worldAt(60), 'module.bookings')).toEqual([
      'web_northeurope.weight',
      'bookings_api.cdn_frontdoor_custom_domain_ids',
      'bookings_api.link_to_default_domain',
    ]);
  });

  it('has a pending domain that no route lists', () => {
    const { account } = worldAt(0).azure;
    expect(account.get(BOOKINGS.domain('tickets')).properties.domainValidationState).toBe('Pending');
    expect(JSON.stringify(account.list(BOOKINGS.id, 'route'))).not.toContain('tickets');
  });

  it('has a route that is what its overlay says, and not what its own resource says', () => {
    const world = worldAt(0);
    const overlay = resources(world).find(({ type }) => type === 'azapi_update_resource')?.instances[0]?.attributes;
    expect(refreshed(world, 'module.partners')).toContain('partners_portal.link_to_default_domain');
    expect(world.azure.account.get(PARTNERS.route('partners', 'portal'))).toMatchObject(overlay?.body.value);
  });
});
