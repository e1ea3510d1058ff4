import { afterEach, expect } from 'vitest';
import { CORPUS, misfitsIn } from '../oracles/azure.ts';
import { unexcused } from '../oracles/schema.ts';
import { caseFor, FIELDS, FIXED, worldWith } from '../providers/azure/cases.ts';
import { SPECIMENS } from '../providers/azure/specimens.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { conforms } from './suite.ts';

// With the corpus, every request and every answer is also held to Microsoft's schemas and recordings.
const exchanges = [];
const WATCHED = CORPUS ? { observe: (exchange) => exchanges.push(exchange) } : {};
const ON_PURPOSE = [
  { misfit: /^answer: .*\/conditions\/N\/name must be/, reason: 'One case has a kind that Azure lacks today.' },
];
afterEach(() => expect(unexcused(exchanges.splice(0).flatMap(misfitsIn), ON_PURPOSE)).toEqual([]));

/** Null is as good as absent, and only a route's rule sets have an order. */
function essence(value, name = '') {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  if (Array.isArray(value)) {
    const items = value.map((item) => essence(item));
    return name === 'ruleSets' ? items : items.sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  }
  const entries = Object.entries(value)
    .map(([key, inner]) => [key, essence(inner, key)])
    .filter(([, inner]) => inner !== undefined && inner.length !== 0)
    .sort(([a], [b]) => a.localeCompare(b));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

const deleted = (layout, address, more = {}, field = '') => ({
  field: FIELDS.find((one) => one.startsWith(`${layout} >`)),
  name: 'the object is deleted',
  createWorld: () => worldWith(SPECIMENS[layout](field), WATCHED),
  drift: ({ account, id }) => account.delete(id),
  finds: [`missing azurerm_cdn_frontdoor_${address}`],
  ...more,
});

conforms({
  name: 'Front Door',
  createWorld: createAzureWorld,
  fields: FIELDS,
  fixed: FIXED,
  cases: [
    ...FIELDS.filter((field) => !FIXED[field]).map((field) => caseFor(field, WATCHED)),
    deleted('origin-group', 'origin_group.web', {}, 'bare'),
    deleted('origin', 'origin.web_east', {}, 'private_link'),
    deleted('route', 'route.main_site'),
    deleted('security-policy', 'security_policy.edge'),
    deleted('rule-5', 'rule.it', {}, 'rule-5 > actions > all'),
    deleted('batch-rule-set', 'batch_rule_set.it'),
    deleted('secret', 'secret.cert', { unrepairable: /not described fully enough/ }),
    deleted('profile', 'profile.shop', { unrepairable: /does not recreate a profile/ }),
    deleted('firewall-policy', 'firewall_policy.first', { unrepairable: /does not recreate a WAF policy/ }),
  ],
  served: ({ account, id }) => (account.has(id) ? essence(account.get(id)) : undefined),
});
