// The cases come from walking the tables. The simulator writes the state and judges the result, and shares no table.
import { action, condition } from '../../../mocks/azure/console/rule-parts.ts';
import { resourceOf } from '../../../mocks/azure/terraform.ts';
import { SHAPES } from '../../../src/providers/azure/fields/layouts.ts';
import { attributesOf, ENVELOPE, flatten } from '../../../src/providers/azure/fields/read.ts';
import { fieldsOf } from '../../conformance/suite.ts';
import { azapiState, foreign, ids, SPECIMENS, waf } from './specimens.ts';
import { createAzureWorld } from './world.ts';

/** By the end of a field's name, where Azure takes only certain values. Other text gains a letter. */
const OTHER = {
  cdn_frontdoor_origin_group_id: ids.originGroup('api'),
  cdn_frontdoor_secret_id: ids.secret('new'),
  cdn_frontdoor_domain_id: ids.domain('api'),
  cdn_frontdoor_firewall_policy_id: waf('second'),
  forwarding_protocol: 'HttpOnly',
  mode: 'Detection',
  minimum_version: 'TLS13',
  'custom_rule > type': 'MatchRule',
  'match_condition > match_variable': 'Cookies',
  duration: '02:00:00',
  cache_duration: '02:00:00',
  cache_behavior: 'OverrideIfOriginMissing',
  behaviour: 'OverrideIfOriginMissing',
  on_match: 'Stop',
  transforms: 'Lowercase',
  'authentication > type': 'SystemAssignedIdentity',
  'health_probe > protocol': 'Http',
  request_type: 'GET',
  custom_block_response_body: 'eWVz',
};

export const FIXED = {
  'endpoint > domain_name_label_scope': 'It decides the host name of a new endpoint, and Azure answers with null.',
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

export async function worldWith({ id, profile, state = resourceOf, ...body }, options) {
  const build = (account) => {
    if (id !== waf('first')) account.createProfile({ name: 'shop', ...profile });
    if (id === ids.securityPolicy('edge')) for (const name of ['first', 'second']) account.createWafPolicy({ name });
    account.put(id, body);
    return { id: id === waf('first') ? id : ids.id };
  };
  const world = await createAzureWorld({ build, settings: { synchronous: true }, ...options });
  const recordSpecimen = () => world.writeState(state(world.account, id));
  recordSpecimen();
  return Object.assign(world, { id, recordSpecimen });
}

function isArmOnly(table, [name, ...rest]) {
  return table[name].isArmOnly || (rest.length > 0 && isArmOnly(table[name].fields, rest));
}

export function caseFor(field, options) {
  const [layout, ...names] = field.split(' > ');
  const specimen = SPECIMENS[layout](field);
  // azurerm 5's layout is never azapi's, so its specimens record what they have.
  if (layout !== 'rule-5' && isArmOnly(SHAPES[layout].fields, names)) specimen.state = azapiState;
  const createWorld = () => worldWith(specimen, options);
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

// A batch's rules follow azurerm 5's table, so one of their fields stands for the others.
export const FIELDS = Object.entries(SHAPES)
  .flatMap(([layout, shape]) => fieldsOf(layout, shape.fields))
  .filter((field) => !/^batch-rule-set > rule > (?!name|order)/.test(field));
