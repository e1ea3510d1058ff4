// Holds the Application Security reader, and its simulator, to Akamai's published examples and its clients' test answers.
import { describe, expect, test } from 'vitest';
import { createAkamaiSimulator } from '../../mocks/akamai/simulator.ts';
import { createManualClock } from '../../mocks/clock.ts';
import { compare } from '../../src/core/diff/compare.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { normalise } from '../../src/core/value/normalise.ts';
import { toPlain } from '../../src/core/value/value.ts';
import { between } from '../../src/providers/akamai/appsec/changes.ts';
import { ANSWERS } from '../../src/providers/akamai/appsec/client.ts';
import { contentOf, partIn } from '../../src/providers/akamai/appsec/content.ts';
import { CUSTOM_RULE, MATCH_TARGET, RATE_POLICY } from '../../src/providers/akamai/appsec/fields.ts';
import { notBlocking } from '../../src/providers/akamai/appsec/findings.ts';
import * as schemas from '../../src/providers/akamai/appsec/schemas.ts';
import { appsecWorld, sqlToAlert } from '../providers/akamai/appsec.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { runToEnd } from '../support/repairs.ts';

const mask = createMask(new Uint8Array(32));

function answers(pattern: RegExp) {
  const published = corpusJson('vendor/akamai/spec/appsec.json').operations.flatMap(({ path, responses }) =>
    (responses[200]?.content?.['application/json']?.examples ?? []).map(({ value }) => ({ name: path, body: value })),
  );
  const tested = ['sdk', 'provider']
    .flatMap((client) => corpusJson(`vendor/akamai/test-answers/${client}-appsec.json`))
    .map(({ url, source, body }) => ({ name: url?.replace('/appsec/v1', '').replace(/\?.*/, '') ?? source, body }));
  const found = [...published, ...tested].filter(({ name }) => pattern.test(name)).map(({ body }) => body);
  expect(found.length, String(pattern)).toBeGreaterThan(0);
  return found;
}

const byName = { ...schemas };
const EXPORTS = /^\/export|(ExportConfiguration|ConfigurationExport)\.json/;

describe.skipIf(!CORPUS)("Akamai's answers", () => {
  test.each([
    ['Configs', /^\/configs$|\/Configurations\.json/],
    ['Config', /^\/configs\/[^/]+$|LatestConfiguration/],
    ['Activations', /^\/configs\/[^/]+\/activations$|ActivationHistory/],
    ['Export', EXPORTS],
    ['Mode', /\/mode$|WAFMode/],
    ['PolicyHostnames', /AAP\w*SelectedHostnames\.json/],
    ['CustomRule', /^\/configs\/[^/]+\/custom-rules\/|\/CustomRule\.json/],
    ['Coverage', /^\/hostname-coverage$|\/ApiHostnameCoverage\.json/],
    ['IpGeo', /ip-geo-firewall$|\/(IPGeo\w*|UkraineGeo)\.json/],
  ])('are understood as %s', (name, pattern) => {
    for (const body of answers(pattern)) expect(byName[name].safeParse(body).error).toBeUndefined();
  });

  test('an export is cut into parts, and does not differ from itself', () => {
    for (const body of answers(EXPORTS)) {
      const [one, other] = [0, 1].map(() => contentOf(1, schemas.Export.parse(body), mask));
      expect(between(one, other, [], mask)).toEqual([]);
    }
    const content = contentOf(1, schemas.Export.parse(answers(/^\/export\/configs\/43253/)[0]), mask);
    const actionOf = (rule) =>
      toPlain(partIn(content, { kind: 'appsec-rule', id: `1:AAAA_81230:${rule}` })).rule_action;
    expect([950002, 1].map(actionOf)).toEqual(['alert', 'none']);
    expect(notBlocking(content, []).map(({ rule }) => rule)).toEqual(['akamai/appsec-waf-off']);
  });

  test.each([
    ['match_target', MATCH_TARGET, /\/CreateMatchTarget\.json/, /Target\/MatchTarget(SequenceChanged)?\.json/],
    ['rate_policy', RATE_POLICY, /suppress\/CreateRatePolicy\.json/, /suppress\/RatePolicyResponse\.json/],
    ['custom_rule', CUSTOM_RULE, /\/CustomRule\.json/, /\/CustomRule\.json/],
  ])("a %s as it was written equals Akamai's answer", (name, table, written, answered) => {
    const state = normalise(table, { [name]: JSON.stringify(answers(written)[0]) }, { side: 'state', mask });
    for (const body of answers(answered))
      expect(compare(table, state, normalise(table, { [name]: body }, { side: 'live', mask })).differences).toEqual([]);
  });

  test("the published 404 means absent, and the simulator's too", async () => {
    const { errors } = corpusJson('vendor/akamai/spec/appsec.json');
    const body = errors['errors/404.yaml'].content['application/problem+json'].examples[0].value;
    expect(ANSWERS.isAbsent({ status: 404, body })).toBe(true);
    const { security } = createAkamaiSimulator({ clock: createManualClock() });
    expect(() => security.config(1)).toThrow(
      expect.objectContaining({ body: expect.objectContaining({ type: body.type }) }),
    );
  });

  test("a repair's request has the form of the provider's", async () => {
    const sent = [];
    const wrapFetch = (fetch) => async (request) => {
      if (request.method === 'POST') sent.push(await request.clone().json());
      return fetch(request);
    };
    const world = await appsecWorld(undefined, { wrapFetch, settings: { activationMs: 0 } });
    world.change(sqlToAlert);
    await world.scan();
    await runToEnd(world, await world.prepare());
    const formOf = (body) => JSON.stringify(body, (_, value) => (typeof value === 'object' ? value : typeof value));
    expect(sent.map(formOf)).toEqual(answers(/CreateActivationsRequest/).map(formOf));
  });
});
