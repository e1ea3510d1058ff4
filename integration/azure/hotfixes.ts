// What people change in the portal, on the profile that `repository` declares.
import type { Account } from '../../mocks/azure/console/account.ts';
import { action, responseHeader } from '../../mocks/azure/console/rule-parts.ts';
import { profileIds, resourceId } from '../../mocks/azure/ids.ts';
import { isObject, type Json, listAt } from '../../mocks/azure/json.ts';

export const EDGE = profileIds('edge-prod', 'rg-edge-prod');
const WAF = resourceId('wafPolicy', 'edgeprod', 'rg-edge-prod');

/** Changes a list inside an object, and writes the object back. */
function inList(id: string, path: string, edit: (items: Json[]) => Json[]): (account: Account) => void {
  return (account) => {
    const items = edit(listAt(account.get(id), `properties.${path}`).filter(isObject));
    account.update(
      id,
      path.split('.').reduceRight((value, name) => ({ [name]: value }), items),
    );
  };
}

const set = (id: string, properties: Json) => (account: Account) => account.update(id, properties);
const inHeaders = (site: string, edit) => inList(EDGE.rule(site, 'Headers'), 'actions', edit);
const inCustomRule = (name: string, edit) =>
  inList(WAF, 'customRules.rules', (rules) =>
    rules.map((rule) => (rule.name === name ? { ...rule, ...edit(rule) } : rule)),
  );
const inManagedRules = (edit) =>
  inList(WAF, 'managedRules.managedRuleSets', ([rules]) => [{ ...rules, ...edit(rules) }]);

export const HOTFIXES: Record<string, (account: Account) => void> = {
  'a weight': set(EDGE.origin('tickets', 'west'), { weight: 100 }),
  'a priority that was left to its default': set(EDGE.origin('tickets', 'north'), { priority: 3 }),
  'an origin switched off': set(EDGE.origin('tickets', 'spare'), { enabledState: 'Disabled' }),
  'an origin moved to another host': set(EDGE.origin('museum', 'cms'), {
    hostName: 'cms2.museum.example.net',
    originHostHeader: 'cms2.museum.example.net',
  }),
  'an origin deleted': (account) => account.delete(EDGE.origin('museum', 'legacy')),
  'a probe path': set(EDGE.originGroup('tickets'), { healthProbeSettings: { probePath: '/ready' } }),
  'a probe taken away': set(EDGE.originGroup('museum'), { healthProbeSettings: null }),
  'session affinity': set(EDGE.originGroup('tickets'), { sessionAffinityState: 'Disabled' }),
  'a time-out that was a default': set(EDGE.id, { originResponseTimeoutSeconds: 120 }),
  'a new tag': (account) => account.patch(EDGE.id, { tags: { ...account.get(EDGE.id).tags, incident: 'INC-2041' } }),
  'a further pattern': set(EDGE.route('tickets', 'assets'), { patternsToMatch: ['/assets/*', '/img/*', '/fonts/*'] }),
  'a cached query string': set(EDGE.route('tickets', 'assets'), { cacheConfiguration: { queryParameters: 'v,lang' } }),
  'an origin path': set(EDGE.route('museum', 'pages'), { originPath: '/v2' }),
  'a forwarding protocol that the module fixes': set(EDGE.route('tickets', 'app'), {
    forwardingProtocol: 'MatchRequest',
  }),
  "a header's value": inHeaders('tickets', ([first]) => [first, responseHeader('X-Frame-Options', 'SAMEORIGIN')]),
  'a header taken out': inHeaders('museum', (headers) => headers.slice(0, 1)),
  "a redirect's target": set(EDGE.rule('tickets', 'Season'), {
    actions: [
      action('UrlRedirect', {
        redirectType: 'Found',
        destinationProtocol: 'MatchRequest',
        customPath: '/events/winter',
      }),
    ],
  }),
  "the firewall's mode": set(WAF, { policySettings: { mode: 'Detection' } }),
  'a blocked range': inCustomRule('BlockedRanges', ({ matchConditions: [only] }) => ({
    matchConditions: [{ ...only, matchValue: [...only.matchValue, '203.0.113.0/24'] }],
  })),
  'a rate limit': inCustomRule('Login', () => ({ rateLimitThreshold: 20 })),
  'a new firewall rule': inList(WAF, 'customRules.rules', (rules) => [
    ...rules,
    {
      ...{ name: 'NoAdmin', priority: 30, enabledState: 'Enabled', ruleType: 'MatchRule', action: 'Block' },
      matchConditions: [
        { matchVariable: 'RequestUri', operator: 'Contains', matchValue: ['/wp-admin', '/phpmyadmin'] },
      ],
    },
  ]),
  'a further exclusion': inManagedRules(({ exclusions }) => ({
    exclusions: [
      ...exclusions,
      { matchVariable: 'RequestCookieNames', selectorMatchOperator: 'Equals', selector: 'basket' },
    ],
  })),
  'a managed rule switched off': inManagedRules(() => ({
    ruleGroupOverrides: [
      { ruleGroupName: 'SQLI', rules: [{ ruleId: '942440', enabledState: 'Disabled', action: 'Log' }] },
    ],
  })),
};
