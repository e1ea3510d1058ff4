// The cases come from walking the tables. The simulator writes the state and judges the result, and shares no table.
import { action, condition } from '../../mocks/azure/console/rule-parts.ts';
import { resourceOf } from '../../mocks/azure/terraform.ts';
import { SHAPES } from '../../src/providers/azure/fields/layouts.ts';
import { attributesOf, ENVELOPE, flatten } from '../../src/providers/azure/fields/read.ts';
import { createAzureWorld } from '../support/azure.ts';
import { foreign, ids, SPECIMENS, waf } from '../support/azure-specimens.ts';
import { conforms, fieldsOf } from './suite.ts';

/** By the end of a field's name, where Azure takes only certain values. Other text gains a letter. */
const OTHER = {
  cdn_frontdoor_origin_group_id: ids.originGroup('api'),
  cdn_frontdoor_secret_id: ids.secret('new'),
  cdn_frontdoor_domain_id: ids.domain('api'),
  cdn_frontdoor_firewall_policy_id: waf('second'),
  forwarding_protocol: 'HttpOnly',
  mode: 'Detection',
  'custom_rule > type': 'MatchRule',
  'match_condition > match_variable': 'Cookies',
  duration: '02:00:00',
  cache_duration: '02:00:00',
  cache_behavior: 'OverrideIfOriginMissing',
  behaviour: 'OverrideIfOriginMissing',
  on_match: 'Stop',
  transforms: 'Lowercase',
};

const FIXED = {
  'security-policy > security_policies > firewall > association > patterns_to_match': 'Azure takes only /*.',
  'rule-5 > unmapped_actions': 'Only azapi and azure-native record it, and they are read in the other layout.',
  'rule-5 > unmapped_conditions': 'As its actions.',
};

const loading = (change) => (world) => world.account.load({ ...world.account.get(world.id), ...change });
const updating = (properties) => (world) => world.account.force(world.id, properties);
const appending = (list, item) => (world) =>
  world.account.update(world.id, { [list]: [...world.live(world.id)[list], item] });
const inPlace = (drift, ...finds) => ({ drift, finds, unrepairable: /cannot be changed in place.*An apply/ });
const STANDARD = loading({ sku: { name: 'Standard_AzureFrontDoor' } });
const [IDENTITY, OTHER_IDENTITY] = ['a', 'b'].map((name) => foreign(`Microsoft.ManagedIdentity/ids/${name}`));

/** Fields that take a replacement to change, or that change together with another. */
const BY_HAND = {
  'profile > sku_name': inPlace(STANDARD, 'changed sku_name'),
  'firewall-policy > sku_name': inPlace(STANDARD, 'changed sku_name'),
  'profile > identity > type': inPlace(
    loading({ identity: { type: 'SystemAssigned,UserAssigned', userAssignedIdentities: { [IDENTITY]: {} } } }),
    'changed identity > type',
  ),
  'profile > identity > identity_ids': inPlace(
    loading({ identity: { type: 'UserAssigned', userAssignedIdentities: { [IDENTITY]: {}, [OTHER_IDENTITY]: {} } } }),
    `added identity > identity_ids > ${OTHER_IDENTITY.toLowerCase()}`,
  ),
  'custom-domain > host_name': inPlace(updating({ hostName: 'shop.example.com' }), 'changed host_name'),
  'secret > secret > customer_certificate > key_vault_certificate_id': inPlace(
    updating({ parameters: { useLatestVersion: false } }),
    'changed secret > customer_certificate > key_vault_certificate_id',
  ),
  'rule > unmapped_actions': inPlace(
    appending('actions', action('UrlSigning', {})),
    'added unmapped_actions > UrlSigning',
  ),
  'rule > unmapped_conditions': inPlace(
    appending('conditions', condition('Novel', 'Any', [])),
    'added unmapped_conditions > Novel',
  ),
  'custom-domain > tls > certificate_type': {
    drift: updating({ tlsSettings: { certificateType: 'ManagedCertificate', secret: null } }),
    finds: ['changed tls > certificate_type', 'changed tls > cdn_frontdoor_secret_id'],
  },
  'custom-domain > tls > cipher_suite > type': {
    drift: updating({ tlsSettings: { cipherSuiteSetType: 'TLS12_2023', customizedCipherSuiteSet: null } }),
    finds: ['changed tls > cipher_suite > type', 'removed tls > cipher_suite > custom_ciphers'],
  },
};

/** `arm` with the field at `names` changed, and what that is to be found as. A collection loses its first element. */
function drifted(table, arm, [name, ...rest], other) {
  const row = table[name];
  const value = row.place.read(arm) ?? row.fallback;
  const as = (next, finds, more = {}) => ({
    ...more,
    arm: row.place.write(arm, next),
    finds: finds.map(([kind, ...path]) => [kind, name, ...path]),
  });
  if (row.type === 'block') {
    const inner = drifted(row.fields, value, rest, other);
    return as(inner.arm, inner.finds, inner);
  }
  if (row.type === 'collection') {
    const [first, ...others] = value;
    const keyOf = (element) => row.key(attributesOf(row.fields, element, 'whole'));
    const key = keyOf(first);
    if (rest.length === 0) return as(others, [['removed', key]]);
    const inner = drifted(row.fields, first, rest, other);
    const renamed = [
      ['removed', key],
      ['added', keyOf(inner.arm)],
    ];
    const within = inner.finds.map(([kind, ...path]) => [kind, key, ...path]);
    return as([inner.arm, ...others], keyOf(inner.arm) === key ? within : renamed, inner);
  }
  if (row.type === 'map') return as({ ...value, team: 'web' }, [['changed', 'team']]);
  const isSecret = row.content?.(undefined, []).isForOrigin || row.isSecretIn?.(attributesOf(table, arm, 'whole'));
  if (isSecret)
    return as(row.type === 'set' ? ['SECRET-new'] : 'SECRET-new', [['changed']], { irreversible: /holds a secret/ });
  if (row.type === 'set') {
    const [members, added] = [value ?? [], other ?? 'two'];
    if (members.length < 2) return as([...members, added], [['added', added]]);
    return as(members.slice(0, -1), [['removed', row.canonical?.(members.at(-1)) ?? members.at(-1)]]);
  }
  return as(other ?? { bool: !value, int: (value ?? 30) + 1, string: `${value}x` }[row.type], [['changed']]);
}

async function worldWith({ id, profile, state = resourceOf, ...body }) {
  const build = (account) => {
    if (id !== waf('first')) account.createProfile({ name: 'shop', ...profile });
    if (id === ids.securityPolicy('edge')) for (const name of ['first', 'second']) account.createWafPolicy({ name });
    account.put(id, body);
    return { id: id === waf('first') ? id : ids.id };
  };
  const world = await createAzureWorld({ build, settings: { synchronous: true } });
  world.writeState(state(world.account, id));
  return Object.assign(world, { id });
}

function caseFor(field) {
  const [layout, ...names] = field.split(' > ');
  const specimen = SPECIMENS[layout](field);
  const createWorld = () => worldWith(specimen);
  if (BY_HAND[field]) return { field, createWorld, ...BY_HAND[field] };

  const [, other] = Object.entries(OTHER).find(([end]) => field.endsWith(end)) ?? [];
  const change = (body) => drifted(SHAPES[layout].fields, flatten(body), names, other);
  const drift = ({ account, id }) => {
    const body = account.get(id);
    const flat = Object.entries(change(body).arm);
    const part = (isEnvelope) => Object.fromEntries(flat.filter(([name]) => ENVELOPE.includes(name) === isEnvelope));
    account.put(id, { ...body, ...part(true), properties: part(false) });
  };
  const { finds, irreversible } = change(specimen);
  return {
    field,
    createWorld,
    drift,
    irreversible,
    finds: finds.map(([kind, ...path]) => `${kind} ${path.join(' > ')}`),
  };
}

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

// A batch's rules follow azurerm 5's table, so one of their fields stands for the others.
const fields = Object.entries(SHAPES)
  .flatMap(([layout, shape]) => fieldsOf(layout, shape.fields))
  .filter((field) => !/^batch-rule-set > rule > (?!name|order)/.test(field));

const deleted = (layout, address, more = {}, field = '') => ({
  field: fields.find((one) => one.startsWith(`${layout} >`)),
  name: 'the object is deleted',
  createWorld: () => worldWith(SPECIMENS[layout](field)),
  drift: ({ account, id }) => account.delete(id),
  finds: [`missing azurerm_cdn_frontdoor_${address}`],
  ...more,
});

conforms({
  name: 'Front Door',
  createWorld: createAzureWorld,
  fields,
  fixed: FIXED,
  cases: [
    ...fields.filter((field) => !FIXED[field]).map(caseFor),
    deleted('origin-group', 'origin_group.web'),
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
