import type { Account } from '../../mocks/azure/console/account.ts';
import { references } from '../../mocks/azure/console/declarations.ts';
import { responseHeader } from '../../mocks/azure/console/rule-parts.ts';
import { addressOf, profileIds, resourceId } from '../../mocks/azure/ids.ts';
import { idsAt, isObject, listAt } from '../../mocks/azure/json.ts';

export const LIBRARY = profileIds('library', 'rg-library');
export const PAGES = LIBRARY.route('public', 'pages');
export const COVERS = LIBRARY.route('public', 'covers');
export const UNMANAGED = LIBRARY.origin('app', 'trial');
const WAF = resourceId('wafPolicy', 'librarywaf', 'rg-security');

/** Changes that are no drift: a new validation token, ids as the portal spells them, and an order that state does not hold. */
export function makeNoise(account: Account): void {
  account.force(LIBRARY.domain('catalogue'), { validationProperties: { validationToken: '_renewed' } });
  const { properties } = account.get(PAGES);
  const respelled = (name: string): string[] => idsAt(properties, name).map((id) => addressOf(id).azureId);
  account.update(PAGES, {
    customDomains: references(...respelled('customDomains')),
    ruleSets: references(...respelled('ruleSets').reverse()),
  });
}

/** A bad afternoon in the portal. Several of these can be undone only in the right order. */
export function editInPortal(account: Account): void {
  account.patch(LIBRARY.id, { tags: { owner: 'nobody' }, properties: { originResponseTimeoutSeconds: 240 } });
  account.update(LIBRARY.endpoint('public'), { enabledState: 'Disabled' });
  account.update(LIBRARY.originGroup('app'), { healthProbeSettings: null, loadBalancingSettings: { sampleSize: 8 } });
  account.update(LIBRARY.origin('app', 'blue'), { weight: 1, originHostHeader: 'blue.example.net' });
  account.delete(LIBRARY.origin('app', 'green'));
  account.put(UNMANAGED, { properties: { hostName: 'trial.example.net' } });

  account.update(COVERS, {
    customDomains: [],
    linkToDefaultDomain: 'Enabled',
    ruleSets: references(LIBRARY.ruleSet('Privacy')),
    cacheConfiguration: { queryParameters: 'width' },
  });

  const remaining = references(LIBRARY.domain('catalogue'));
  account.update(PAGES, { customDomains: remaining });
  account.update(LIBRARY.securityPolicy('readers'), {
    parameters: { associations: [{ domains: remaining, patternsToMatch: ['/*'] }] },
  });
  account.delete(LIBRARY.domain('loans'));

  account.update(LIBRARY.rule('Privacy', 'Referrer'), { actions: [responseHeader('Referrer-Policy', 'unsafe-url')] });
  account.update(LIBRARY.rule('Traffic', 'Opac'), { matchProcessingBehavior: 'Continue' });
  account.delete(LIBRARY.rule('Traffic', 'Downloads'));

  const rules = listAt(account.get(WAF), 'properties.customRules.rules').filter(isObject);
  account.update(WAF, {
    policySettings: { mode: 'Detection' },
    customRules: { rules: rules.map((rule) => ({ ...rule, rateLimitThreshold: 4000 })) },
  });
}
