import { expect, test } from 'vitest';
import { POLICY, RATE, TARGET } from '../../../mocks/akamai/appsec/site.ts';
import { securityResources } from '../../../mocks/akamai/appsec/terraform.ts';
import { createAkamaiSimulator } from '../../../mocks/akamai/simulator.ts';
import { createManualClock } from '../../../mocks/clock.ts';
import { planDocument, UNTIL_APPLY } from '../../../mocks/shared/plan-document.ts';
import { blockersOf, briefly, changed, connectedTo, hazardsOf, review } from '../../support/review.ts';
import { arrange, inPolicy, slowPostOff, sqlToAlert, wafOff } from './appsec.ts';

const ACTIVATION = 'akamai_appsec_activations';

function site(options = {}) {
  const clock = createManualClock();
  const akamai = createAkamaiSimulator({ clock });
  const made = arrange({ akamai });
  const resources = () => securityResources(made.security, made.config, options);
  return { ...made, akamai, clock, resources, before: resources() };
}

const target =
  (values) =>
  ({ matchTargets }) =>
    Object.assign(matchTargets[TARGET], values);
const rate =
  (values) =>
  ({ ratePolicies }) =>
    Object.assign(ratePolicies[RATE], values);
const lists = (edit) => inPolicy(({ firewall }) => edit(firewall.ipControls));

const IN_BOTH = [
  ['high protection-off', wafOff],
  ['high stops-blocking', sqlToAlert],
  ['high stops-blocking', inPolicy(({ rules }) => Object.assign(rules[950002], { action: 'none' }))],
  [
    'medium exception-added',
    inPolicy(({ rules }) => Object.assign(rules[950002], { conditions: [{ type: 'hostMatch', hosts: ['a.test'] }] })),
  ],
  ['', inPolicy(({ attackGroups }) => delete attackGroups.SQL.exception)],
  ['', inPolicy(({ attackGroups }) => Object.assign(attackGroups.XSS, { action: 'deny_custom_1' }))],
];

test.each([
  ...[false, true].flatMap((isCombined) => IN_BOTH.map((row) => [...row, isCombined])),
  ['high stops-blocking', inPolicy(({ rules }) => delete rules[950002]), true],
  ['high stops-blocking', inPolicy(({ rateActions }) => Object.assign(rateActions[RATE], { ipv4Action: 'alert' }))],
  ['high hostnames-removed', ({ hostnames }) => hostnames.pop()],
  ['high hostnames-removed', inPolicy(({ protectedHostnames }) => protectedHostnames.pop())],
  ['high hostnames-removed', target({ hostnames: ['www.example.com'] })],
  ['', target({ hostnames: [] })],
  ['medium exception-added', target({ bypassNetworkLists: [{ id: '1_ALL' }] })],
  ['medium match-changed', target({ filePaths: ['/api/*'] })],
  ['medium limit-raised', rate({ averageThreshold: 500 })],
  ['', rate({ averageThreshold: 5 })],
  ['medium engine-changed', inPolicy((policy) => Object.assign(policy, { mode: 'KRS' }))],
  ['high list-removed', lists((controls) => delete controls.blockedIPNetworkLists)],
  ['medium exception-added', lists(({ allowedIPNetworkLists }) => allowedIPNetworkLists.networkList.push('1_ALL'))],
  [
    'high clients-blocked',
    inPolicy(({ firewall }) => Object.assign(firewall, { block: 'blockAllTrafficExceptAllowedIPs' })),
  ],
])('a plan raises "%s" (%#)', async (hazard, edit, isCombined = false) => {
  const { security, config, before, resources } = site({ isCombined });
  security.draft(config, edit);
  const result = await review(planDocument(before, resources()));
  expect([briefly(result).join().replaceAll('akamai/appsec-', ''), blockersOf(result)]).toEqual([hazard, []]);
});

test('a custom rule that matches other requests is told', async () => {
  const { security, config, rule, before, resources } = site();
  security.config(config).customRules[rule].conditions.pop();
  expect(await hazardsOf(before, resources())).toEqual(['medium akamai/appsec-match-changed']);
});

test('an action that is not known yet is listed as not checked', async () => {
  const { before } = site();
  const after = changed(before, `${before[0].instances[0].attributes.id}:${POLICY}:SQL`, {
    attack_group_action: UNTIL_APPLY,
  });
  const { skipped } = await review(planDocument(before, after));
  expect(JSON.stringify(skipped)).toContain('attack_group_action');
});

test('production going back, or off, is a hazard, and staging is none', async () => {
  const { before } = site();
  const [later, staged] = [{ version: 5 }, { network: 'STAGING' }].map((edit) => changed(before, ACTIVATION, edit));
  const others = before.filter(({ type }) => type !== ACTIVATION);
  expect(await hazardsOf(later, before)).toEqual(['high akamai/appsec-rolled-back']);
  expect(await hazardsOf(before, others)).toEqual(['critical akamai/appsec-deactivated']);
  expect(await hazardsOf(staged, others)).toEqual([]);
});

test.each([
  ['dana', slowPostOff, ['high akamai/appsec-draft-ships']],
  ['dana', sqlToAlert, []],
  ['terraform', slowPostOff, []],
])("%s's draft ships with an apply only in what no state manages (%#)", async (by, edit, hazards) => {
  const world = site();
  world.security.draft(world.config, edit, { by });
  const plan = planDocument(world.before, changed(world.before, ACTIVATION, { version: UNTIL_APPLY }));
  expect(briefly(await review(plan, connectedTo(world)))).toEqual(hazards);
});
