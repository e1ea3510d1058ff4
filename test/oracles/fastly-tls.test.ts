// Fastly's recorded TLS answers, through the product's parsers and beside the simulator's.
import { describe, expect, test } from 'vitest';
import { createHarness } from '../../mocks/fastly/testing/harness.ts';
import { mismatches, shapeOf } from '../../mocks/shared/shapes.ts';
import * as api from '../../src/providers/fastly/tls/api.ts';
import { TLS } from '../providers/fastly/tls.ts';
import { CORPUS, corpusJson } from '../support/files.ts';

describe.skipIf(!CORPUS).each([
  [
    'subscriptions',
    api.SUBSCRIPTIONS,
    { state: 'pending', certificates: [], common_name: expect.stringMatching(/^integ/) },
  ],
  [
    'activations',
    api.ACTIVATIONS,
    { certificate_id: 'CERTIFICATE_ID', domain: 'domain_name', mutual_authentication_id: '' },
  ],
  [
    'certificates',
    api.CERTIFICATES,
    { serial_number: '131', not_after: '2024-09-15T16:47:52.000Z', domains: ['example.com'] },
  ],
  [
    'platform_certificates',
    api.PLATFORM_CERTIFICATES,
    { configuration_id: 'TLS_CONFIGURATION_ID', domains: ['domain_name'] },
  ],
  ['private_keys', api.PRIVATE_KEYS, { key_length: 2048, key_type: 'RSA', replace: false }],
  ['mutual_authentication', api.MUTUAL_AUTHENTICATIONS, { enforced: false, activation_ids: [] }],
])('the recorded %s', (file, collection, expected) => {
  const path = `/${collection.path.join('/')}`;
  const objects = () =>
    corpusJson(`vendor/fastly/recorded/tls_${file}.json`)
      .filter(({ method, url, status }) => method === 'GET' && status === 200 && url.includes(path))
      .flatMap(({ body }) => body.data);

  test('are understood', () => {
    const read = objects().map((one) => collection.item.parse(one)(new Map()));
    expect(read.length).toBeGreaterThan(1);
    expect(read[0]).toMatchObject(expected);
  });

  test("have the simulator's shape", async () => {
    const fastly = createHarness();
    TLS.arrange(fastly);
    const [simulated] = (await fastly.get(path)).data;
    expect(mismatches(shapeOf(objects()[0]), shapeOf(simulated))).toEqual([]);
  });
});
