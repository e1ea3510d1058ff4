import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { mismatches, shapeOf } from '../shared/shapes.ts';
import { parseId, profileIds, SUBSCRIPTION } from './ids.ts';
import { type Json, textAt } from './json.ts';
import { createHarness, type Harness, ORIGIN, type Reply } from './testing/harness.ts';

const CORPUS = process.env.DRIFTLINE_CORPUS;

function readCorpus<T>(path: string): T {
  return JSON.parse(readFileSync(`${CORPUS}/azure/${path}`, 'utf8'));
}

interface Exchange {
  readonly request: { method: string; url: string; body?: Json };
  readonly response: { status: number; headers: Record<string, string>; body: Json | null };
}

const IDS = profileIds('profile1', 'rg1');

function exchangesOf(name: string): Exchange[] {
  const text = JSON.stringify(readCorpus(`recorded/${name}.json`));
  return JSON.parse(text.replace(/subscriptions\/[0-9a-f-]{36}/g, `subscriptions/${SUBSCRIPTION}`)).exchanges;
}

/** What the recordings take as given. */
function prepare(): Harness {
  const harness = createHarness();
  harness.account.createWafPolicy({ name: 'waf1', resourceGroup: 'rg2' });
  harness.account.createProfile({
    name: 'profile1',
    resourceGroup: 'rg1',
    secrets: { secret1: 'cert1' },
    domains: { domain1: { hostName: 'www.example.com' } },
    originGroups: {
      og1: { origins: { origin1: { hostName: 'origin.example.com', originHostHeader: 'origin.example.com' } } },
    },
    ruleSets: { ruleSet1: {} },
    endpoints: { endpoint1: { route1: { originGroup: 'og1', ruleSets: ['ruleSet1'] } } },
  });
  return harness;
}

describe.skipIf(!CORPUS)('recorded traffic', () => {
  it.each([
    'profile-create-lro',
    'endpoint',
    'endpoint-2025-signed-poll-url',
    'origin-group',
    'origin',
    'route-patch',
    'route-put-delete',
    'custom-domain',
    'rule-set',
    'rule',
    'security-policy',
    'secret.spec-example',
    'waf-policy',
  ])('%s gets the same statuses, operations and shapes', async (name) => {
    const { call, poll, clock, account } = prepare();
    if (name === 'rule-set') account.delete(IDS.route('endpoint1', 'route1'));
    let write: Reply | undefined;

    for (const { request, response } of exchangesOf(name)) {
      const { pathname, search } = new URL(request.url);
      if (write && pathname.includes('/operationresults/')) {
        if (response.body?.status !== 'InProgress') clock.advance(10_000);
        expect(await poll(write)).toEqual(response.body);
        continue;
      }
      if (response.status === 201) account.forceDelete(pathname);
      const reply = await call(request.method, ORIGIN + pathname + search, request.body);
      if (request.method !== 'GET') write = reply;

      expect(reply.status, `${request.method} ${pathname}`).toBe(response.status);
      for (const header of ['azure-asyncoperation', 'location'])
        expect(reply.headers.has(header)).toBe(header in response.headers);
      expect(mismatches(shapeOf(response.body), shapeOf(reply.body))).toEqual([]);
      for (const path of ['type', 'name', 'location', 'properties.provisioningState', 'error.message']) {
        expect(textAt(reply.body, path)).toBe(textAt(response.body, path));
      }
    }
  });

  it.each(['waf-policy-2025-11-01', 'certificate-and-domain-2025-06-01'])('%s gets the same shapes', async (name) => {
    const { call, account } = createHarness({ synchronous: true });
    account.createProfile({ name: 'profile000002', resourceGroup: 'clitest.rg000001' });
    const text = readFileSync(`${CORPUS}/vendor/azure/recorded/${name}.json`, 'utf8');
    const recorded = JSON.parse(text.replace(/subscriptions\/[0-9a-f-]{36}/g, `subscriptions/${SUBSCRIPTION}`));
    const writes = recorded.filter(({ method }) => method === 'PUT');
    expect(writes).not.toEqual([]);
    for (const { url, requestBody, body } of writes) {
      const { pathname, search } = new URL(url);
      const reply = await call('PUT', ORIGIN + pathname + search, requestBody);
      expect(textAt(reply.body, 'error.message')).toBe('');
      expect(mismatches(shapeOf(body), shapeOf(reply.body))).toEqual([]);
    }
  });

  it.each(['route-patch', 'origin', 'rule', 'security-policy', 'waf-policy'])(
    '%s spells ids as the simulator does',
    (name) => {
      const ids = exchangesOf(name)
        .map(({ response }) => textAt(response.body, 'id'))
        .filter(Boolean);
      expect(ids).not.toEqual([]);
      expect(ids.map((id) => parseId(id.replace('resourcegroups', 'resourceGroups'))?.azureId)).toEqual(ids);
    },
  );

  it('has every reported refusal in the same words', async () => {
    const { call, poll, clock, account, settings, throttleFor, shop } = createHarness();
    const api = shop.route('main', 'api');
    const patch = (id: string, properties: Json): Promise<Reply> => call('PATCH', id, { properties });
    account.put(shop.originGroup('empty'), { properties: { loadBalancingSettings: { sampleSize: 4 } } });
    const replies = [
      await call('DELETE', shop.domain('api')),
      await call('DELETE', shop.endpoint('main')),
      await call('DELETE', shop.origin('api', 'only')),
      await patch(api, { customDomains: [{ id: shop.domain('www') }] }),
      await patch(api, { customDomains: [] }),
      await patch(api, { originGroup: { id: shop.originGroup('empty') } }),
      await call('GET', shop.domain('absent')),
    ];
    await patch(api, { customDomains: [{ id: shop.domain('spare') }] });
    const late = await call('DELETE', shop.domain('api'));
    clock.advance(10_000);
    replies.push({ ...late, status: 200, body: await poll(late) });
    settings.readLimit = 50;
    throttleFor(372_000);
    replies.push(await call('GET', shop.id));

    const summary = ({ status, body }: Pick<Reply, 'status' | 'body'>): string =>
      `${status} ${textAt(body, 'error.code')} ${textAt(body, 'error.message')}`;
    for (const reported of readCorpus<Reply[]>('recorded/errors.json')) {
      const pattern = summary(reported)
        .replace(/[.*+?()]/g, '\\$&')
        .replace(/\{\w+\}/g, '.+');
      expect(replies.map(summary)).toContainEqual(expect.stringMatching(new RegExp(`^${pattern}$`)));
    }
  });
});
