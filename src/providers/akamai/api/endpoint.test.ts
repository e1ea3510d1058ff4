import { expect, test } from 'vitest';
import { createManualClock } from '../../../../mocks/clock.ts';
import { Gateway } from '../../../http/gateway.ts';
import { akamaiEndpoint } from './endpoint.ts';

test("a call goes to Property Manager unless the allow-list names another of Akamai's APIs", async () => {
  const sent = [];
  const fetch = async ({ url }) => {
    sent.push(url);
    return Response.json({});
  };
  const transport = { fetch, clock: createManualClock(0) };
  const environment = {
    AKAMAI_HOST: 'akamai.invalid',
    AKAMAI_CLIENT_TOKEN: 'client',
    AKAMAI_CLIENT_SECRET: 'secret',
    AKAMAI_ACCESS_TOKEN: 'access',
  };
  const endpoint = akamaiEndpoint({ environment, transport });
  const allowList = [...endpoint.allowList, 'GET /config-dns/v2/zones/*'];
  const reader = new Gateway({ ...endpoint, allowList }, transport).reader('watch');
  await reader.get(['config-dns', 'v2', 'zones', 'example.com']);
  await reader.get(['properties', 'v2', 'versions']);
  expect(sent).toEqual([
    'https://akamai.invalid/config-dns/v2/zones/example.com',
    'https://akamai.invalid/papi/v1/properties/v2/versions',
  ]);
});
