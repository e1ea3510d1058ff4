// Akamai's published answers of CPS, through the product's parsers.
import { describe, expect, test } from 'vitest';
import { normalise } from '../../src/core/value/normalise.ts';
import { toPlain } from '../../src/core/value/value.ts';
import { ChangeStatus, Deployment, Enrollment, Enrollments } from '../../src/providers/akamai/cps/api.ts';
import { THIRD_PARTY_ENROLLMENT, valuesOf } from '../../src/providers/akamai/cps/fields.ts';
import { CPS } from '../../src/providers/akamai/cps/index.ts';
import { CORPUS, corpusJson } from '../support/files.ts';

const ofSdk = () => corpusJson('vendor/akamai/test-answers/sdk-cps.json').filter(({ method }) => method === 'GET');

/** The specification's examples and the SDK's test answers. */
function answersTo(end) {
  const examples = corpusJson('vendor/akamai/spec/cps.json')
    .operations.filter(({ path }) => end.test(path.replace(/\{\w+\}/g, '1')))
    .flatMap(({ responses }) => Object.values(responses[200].content).flatMap(({ examples }) => examples))
    .map(({ value }) => value);
  const tested = ofSdk().filter(({ url, status }) => status === 200 && end.test(url.split('?')[0]));
  expect([examples.length, tested.length]).not.toContain(0);
  return [...examples, ...tested.map(({ body }) => body)];
}

describe.skipIf(!CORPUS)('the published answers of CPS', () => {
  test('an enrollment has a value for every compared field', () => {
    const all = [
      ...answersTo(/enrollments$/).flatMap((body) => Enrollments.parse(body)),
      ...answersTo(/enrollments\/\d+$/).map((body) => Enrollment.parse(body)),
    ];
    const read = (one) => toPlain(normalise(THIRD_PARTY_ENROLLMENT, valuesOf(one, []), { side: 'live', mask: String }));
    const compared = Object.keys(THIRD_PARTY_ENROLLMENT).filter((name) => name !== 'contract_id');
    for (const one of all) expect(Object.keys(read(one))).toEqual(compared);
    expect(all[0]).toMatchObject({ id: '10001', pending: { id: '10002', isRenewal: false } });
    expect(read(all[0])).toMatchObject({
      sans: ['san1.example.com', 'san2.example.com', 'san3.example.com'],
      csr: { country_code: 'US', organizational_unit: 'WebEx' },
      admin_contact: { organization: 'Akamai', address_line_one: '1 Example Street', country_code: 'US' },
      network_configuration: { client_mutual_authentication: { set_id: expect.stringMatching(/^Custom/) } },
    });
  });

  test('a deployment expires with the first of its certificates', () => {
    expect(answersTo(/production$/).map((body) => new Date(Deployment.parse(body).expiresAt).toISOString())).toEqual([
      '2021-06-10T12:00:00.000Z',
      '2022-02-05T13:21:20.000Z',
    ]);
  });

  test('a change says what it waits for', () => {
    for (const body of answersTo(/changes\/\d+$/))
      expect(ChangeStatus.parse(body)).toEqual({ hasFailed: false, awaits: 'third-party-certificate' });
  });

  test('its own "not found" is an absence', () => {
    const answers = ofSdk().filter(({ status }) => status === 404);
    expect(new Set(answers.map((answer) => CPS.answers.isAbsent(answer)))).toEqual(new Set([true]));
  });
});
