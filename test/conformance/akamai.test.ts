import {
  cpCodeResource,
  edgeHostnameResource,
  hostnameBucketResource,
  includeActivationResource,
  includeResource,
} from '../../mocks/akamai/terraform.ts';
import {
  behavior,
  caching,
  defaultRule,
  findBehavior,
  findRule,
  pathIs,
  removeRule,
  responseHeader,
  rule,
  siteTree,
  variable,
} from '../../mocks/akamai/trees.ts';
import {
  CP_CODE,
  EDGE_HOSTNAME,
  HOSTNAME_BUCKET,
  INCLUDE,
  PROPERTY,
} from '../../src/providers/akamai/fields/tables.ts';
import { createJudgedWorld } from '../oracles/akamai-world.ts';
import { ccmHostname, overwriteAndActivate } from '../providers/akamai/world.ts';
import { conforms, fieldsOf } from './suite.ts';

const change =
  (edit) =>
  ({ account, service: { id } }) =>
    account.activeVersion(id) ? account.change(id, edit) : overwriteAndActivate(account, id, edit);

const images = (root) => findRule(root, 'Static content', 'Images');
const IMAGES = 'rules > Static content > Images';
const optionsOf = (owner, name) => findBehavior(owner, name).options;

/** Each kind of edit within a tree: its name, the edit, and what must be found. */
const EDITS = [
  [
    'an option changed',
    (root) => Object.assign(optionsOf(images(root), 'caching'), { ttl: '1m' }),
    `changed ${IMAGES} > behaviors > caching > ttl`,
  ],
  [
    'an option removed',
    (root) => delete optionsOf(root, 'origin').httpPort,
    'removed rules > behaviors > origin > httpPort',
  ],
  [
    'an option added',
    (root) => Object.assign(optionsOf(root, 'origin'), { ipVersion: 'DUALSTACK' }),
    'added rules > behaviors > origin > ipVersion',
  ],
  [
    'a list option changed',
    (root) => optionsOf(root, 'origin').customValidCnValues.push('other'),
    'changed rules > behaviors > origin > customValidCnValues',
  ],
  [
    'another CP code',
    (root) => Object.assign(optionsOf(root, 'cpCode'), { value: { id: 7 } }),
    'changed rules > behaviors > cpCode > value > id',
  ],
  [
    'a secret option changed',
    (root) => Object.assign(findRule(root, 'API').behaviors[2].options, { headerValue: 'SECRET-other' }),
    'changed rules > API > behaviors > modifyOutgoingRequestHeader > headerValue',
  ],
  ['a behavior removed', (root) => images(root).behaviors.shift(), `removed ${IMAGES} > behaviors > caching`],
  [
    'a behavior added',
    (root) => images(root).behaviors.push(behavior('http3', { enable: true })),
    `added ${IMAGES} > behaviors > http3`,
  ],
  ['a behavior moved', (root) => images(root).behaviors.reverse(), `moved ${IMAGES} > behaviors > caching`],
  [
    'a namesake removed',
    (root) => findRule(root, 'Security').behaviors.splice(2, 1),
    'removed rules > Security > behaviors > modifyOutgoingResponseHeader#2',
  ],
  [
    'a namesake added',
    (root) => findRule(root, 'Security').behaviors.splice(1, 0, responseHeader('X-Debug', '1')),
    'added rules > Security > behaviors > modifyOutgoingResponseHeader#4',
  ],
  ['a criterion removed', (root) => images(root).criteria.pop(), `removed ${IMAGES} > criteria > fileExtension`],
  ['a criterion added', (root) => images(root).criteria.push(pathIs('/img/*')), `added ${IMAGES} > criteria > path`],
  [
    'a match value removed',
    (root) => images(root).criteria[0].options.values.pop(),
    `removed ${IMAGES} > criteria > fileExtension > values > webp`,
  ],
  [
    'a match value added',
    (root) => images(root).criteria[0].options.values.push('gif'),
    `added ${IMAGES} > criteria > fileExtension > values > gif`,
  ],
  [
    'all criteria to any',
    (root) => Object.assign(images(root), { criteriaMustSatisfy: 'any' }),
    `changed ${IMAGES} > criteriaMustSatisfy`,
  ],
  ['made secure', (root) => Object.assign(root.options, { is_secure: true }), 'changed rules > is_secure'],
  [
    'a custom override set',
    (root) => Object.assign(root, { customOverride: { name: 'mdc', overrideId: 'cbo_1' } }),
    'changed rules > customOverride',
  ],
  [
    'a variable changed',
    (root) => Object.assign(root.variables[0], { value: 'paid' }),
    'changed rules > variables > PMUSER_TIER > value',
  ],
  [
    'a secret variable changed',
    (root) => Object.assign(root.variables[2], { value: 'SECRET-salt' }),
    'changed rules > variables > PMUSER_SESSION_SALT > value',
  ],
  [
    'a variable unhidden',
    (root) => Object.assign(root.variables[2], { hidden: false }),
    'changed rules > variables > PMUSER_SESSION_SALT > hidden',
  ],
  ['a variable removed', (root) => root.variables.pop(), 'removed rules > variables > PMUSER_SESSION_SALT'],
  [
    'a variable added',
    (root) => root.variables.push(variable('PMUSER_NEW', '')),
    'added rules > variables > PMUSER_NEW',
  ],
  ['a rule removed', (root) => removeRule(root, 'Streaming'), 'removed rules > Streaming'],
  [
    'a rule added',
    (root) => root.children.unshift(rule('Hotfix', { behaviors: [caching('1s')] })),
    'added rules > Hotfix',
  ],
  ['a rule renamed', (root) => Object.assign(images(root), { name: 'Pictures' }), `changed ${IMAGES} > name`],
  ['a rule moved', (root) => root.children.push(root.children.shift()), 'moved rules > Performance'],
  [
    'a rule moved to another parent',
    (root) => root.children.push(removeRule(root.children[1], 'Images')),
    `moved ${IMAGES}`,
  ],
];

const settings = { activationMs: 5000 };
const createWorld = () => createJudgedWorld({ settings, property: { rules: siteTree({ withWarning: true }) } });

/** State describes a draft, which the drift then overwrites, so that state's values are in no version. */
const withDraftOnly = () =>
  createJudgedWorld({ settings, property: { rules: siteTree({ withWarning: true }), activate: [] } });

async function withInclude() {
  const world = await createWorld();
  const { account } = world;
  const id = account.createInclude({ name: 'shared', rules: defaultRule({ behaviors: [caching('1d')] }) });
  world.record(includeResource(account, id), includeActivationResource(account, id, 'PRODUCTION'));
  world.service.id = id;
  return world;
}

async function withParts() {
  const world = await createJudgedWorld({ settings, property: { bucket: true, hostnames: undefined } });
  const { account, id } = world;
  const [edge, other] = ['a', 'b'].map((name) => account.createEdgeHostname(`${name}.edgekey.net`));
  account.updateEdgeHostname(other, { httpsServiceBinding: 'H2' });
  const entry = (name, more = {}) => ({ cnameFrom: `${name}.example.com`, edgeHostnameId: edge, ...more });
  const changeBucket = (edit) => account.changeBucket(id, 'PRODUCTION', edit);
  changeBucket({ add: [entry('www'), entry('shop')] });
  const code = account.createCpCode('site');
  world.record(
    hostnameBucketResource(account, id, 'PRODUCTION'),
    edgeHostnameResource(account, other),
    cpCodeResource(account, code),
  );
  return Object.assign(world, { other, code, entry, changeBucket });
}

/** A part that no property uses is a service of its own. Scans read it only now and then. */
const part = (field, key, drift, finds, unrepairable) => ({
  field,
  createWorld: async () => {
    const world = await withParts();
    world.service.id = world[key];
    return world;
  },
  drift: (world) => {
    drift(world.account, world[key]);
    world.clock.advance(600_000);
  },
  finds: [finds],
  unrepairable,
});

const www = (more) => ({ cnameFrom: 'www.example.com', cnameTo: 'www.example.com.edgekey.net', ...more });
const HOSTNAME_EDITS = [
  ['hostnames', 'removed', ['www.example.com'], 'removed hostnames > shop.example.com'],
  [
    'hostnames',
    'added',
    ['www.example.com', 'shop.example.com', 'new.example.com'],
    'added hostnames > new.example.com',
  ],
  [
    'hostnames > cname_to',
    'changed',
    [www({ cnameTo: 'other.edgekey.net' }), 'shop.example.com'],
    'changed hostnames > www.example.com > cname_to',
  ],
  [
    'hostnames > cert_provisioning_type',
    'changed',
    [www({ certProvisioningType: 'DEFAULT' }), 'shop.example.com'],
    'changed hostnames > www.example.com > cert_provisioning_type',
  ],
];

const contentCases = [
  ...EDITS.map(([name, rules, finds]) => ({
    field: 'property > rules',
    name,
    drift: change({ rules }),
    finds: [finds],
  })),
  ...HOSTNAME_EDITS.map(([field, name, hostnames, finds]) => ({
    field: `property > ${field}`,
    name,
    drift: change({ hostnames }),
    finds: [finds],
  })),
];

const withCcm = (activate) => () =>
  createJudgedWorld({ settings, property: { hostnames: [ccmHostname(), 'shop.example.com'], activate } });

const WWW = 'hostnames > www.example.com';
const PLAIN = {
  certProvisioningType: 'DEFAULT',
  ccmCertificates: undefined,
  mtls: undefined,
  tlsConfiguration: undefined,
};
const setting = (block, name, live, kind = 'changed', member = []) => [
  `${block} > ${name}`,
  kind,
  live,
  [[`${kind} ${WWW}`, block, name, ...member].join(' > ')],
];
const tls = (settings) => ({ tlsConfiguration: { ...ccmHostname().tlsConfiguration, ...settings } });
const CCM_EDITS = [
  setting('ccm_certificates', 'rsa_cert_id', { ccmCertificates: { rsaCertId: '19' } }),
  setting('ccm_certificates', 'ecdsa_cert_id', { ccmCertificates: { rsaCertId: '11', ecdsaCertId: '12' } }),
  setting('mtls', 'ca_set_id', { mtls: { caSetId: '8', checkClientOcsp: true } }),
  setting('mtls', 'check_client_ocsp', { mtls: { caSetId: '7' } }),
  setting('mtls', 'send_ca_set_client', { mtls: { caSetId: '7', checkClientOcsp: true, sendCaSetClient: true } }),
  setting('tls_configuration', 'cipher_profile', tls({ cipherProfile: 'ak-akamai-default' })),
  setting('tls_configuration', 'staple_server_ocsp_response', tls({ stapleServerOcspResponse: undefined })),
  setting('tls_configuration', 'fips_mode', tls({ fipsMode: true })),
  ...[
    [['TLSv1'], 'removed', ['TLSv1_1']],
    [['TLSv1', 'TLSv1_1', 'TLSv1_2'], 'added', ['TLSv1_2']],
  ].map(([disallowedTlsVersions, ...how]) =>
    setting('tls_configuration', 'disallowed_tls_versions', tls({ disallowedTlsVersions }), ...how),
  ),
  ['mtls > ca_set_id', 'taken off', { mtls: undefined }, [`removed ${WWW} > mtls`]],
  [
    'cert_provisioning_type',
    'no longer CCM',
    PLAIN,
    [
      `changed ${WWW} > cert_provisioning_type`,
      ...['ccm_certificates', 'mtls', 'tls_configuration'].map((block) => `removed ${WWW} > ${block}`),
    ],
  ],
];

const ccmCases = [
  ...CCM_EDITS.map(([field, name, live, finds]) => ({
    field: `property > hostnames > ${field}`,
    name,
    drift: change({ hostnames: [ccmHostname(live), 'shop.example.com'] }),
    finds,
  })),
  {
    field: 'property > hostnames',
    name: 'one with CCM removed',
    drift: change({ hostnames: ['shop.example.com'] }),
    finds: [`removed ${WWW}`],
  },
].flatMap((one) => [
  { ...one, createWorld: withCcm() },
  { ...one, name: `${one.name}, from state`, createWorld: withCcm([]) },
]);

const ofAsset = (kind, more = {}) => [
  {
    field: `${kind} > rule_format`,
    drift: change({ ruleFormat: 'v2025-10-16' }),
    finds: ['changed rule_format'],
    unrepairable: /rule format.*Activate v1/,
    ...more,
  },
  {
    field: `${kind} > group_id`,
    drift: ({ account, service }) => account.move(service.id, account.createGroup('Other')),
    finds: ['changed group_id'],
    unrepairable: /Control Center/,
    ...more,
  },
  {
    field: `${kind} > product_id`,
    // The product belongs to a version, and one that has been active cannot change.
    drift: (world) => {
      world.account.setProduct(world.service.id, 'prd_SPM');
      change({})(world);
    },
    finds: ['changed product_id'],
    unrepairable: /Control Center/,
    ...more,
  },
];

const inBucket = (field, name, edit, finds) => ({
  field: `bucket > ${field}`,
  name,
  createWorld: withParts,
  drift: (world) => world.changeBucket(edit(world)),
  finds: [finds],
});

/** What a criterion matches is a set, and a restore from state writes it sorted. */
function withSortedMatches(tree) {
  return JSON.parse(JSON.stringify(tree, (key, value) => (key === 'values' ? value.toSorted() : value)));
}

conforms({
  name: 'Akamai',
  createWorld,
  fields: [
    ...fieldsOf('property', PROPERTY),
    ...fieldsOf('include', INCLUDE),
    ...fieldsOf('bucket', HOSTNAME_BUCKET),
    ...fieldsOf('edge hostname', EDGE_HOSTNAME),
    ...fieldsOf('CP code', CP_CODE),
  ],
  fixed: {
    'property > name': 'Property Manager cannot rename a property.',
    'include > name': 'Property Manager cannot rename an include.',
    'edge hostname > edge_hostname': 'Another name is another edge hostname.',
    'edge hostname > certificate': 'It is in another API, and is listed as not compared.',
    'edge hostname > ttl': 'It is in another API, and is listed as not compared.',
  },
  served: ({ account, service: { id } }) =>
    /^(prp|inc)_/.test(id) && {
      rules: withSortedMatches(account.rules(id, account.activeVersion(id) ? 'PRODUCTION' : 1)),
      hostnames: account
        .hostnames(id, account.activeVersion(id) ? 'PRODUCTION' : 1)
        .toSorted((a, b) => a.cnameFrom.localeCompare(b.cnameFrom)),
    },
  cases: [
    ...contentCases,
    ...contentCases.map((one) => ({ ...one, name: `${one.name}, from state`, createWorld: withDraftOnly })),
    {
      field: 'property > rules',
      name: 'an advanced behavior changed',
      drift: change({ rules: (root) => Object.assign(optionsOf(root, 'advanced'), { xml: '<other/>' }) }),
      finds: ['changed rules > behaviors > advanced > xml'],
      unrepairable: /only Akamai can/,
    },
    {
      field: 'property > rules',
      name: 'a rule with a locked behavior added',
      drift: change({
        rules: (root) =>
          root.children.push(rule('Staff', { behaviors: [behavior('http3', {}, { locked: true, uuid: 'u' })] })),
      }),
      finds: ['added rules > Staff'],
      unrepairable: /locked/,
    },
    {
      field: 'property > rules',
      name: 'an advanced override set',
      drift: change({ rules: (root) => Object.assign(root, { advancedOverride: '<x/>' }) }),
      finds: ['changed rules > advancedOverride'],
      unrepairable: /advanced/,
    },
    ...ccmCases,
    ...ofAsset('property'),
    ...ofAsset('include', { createWorld: withInclude }),
    {
      field: 'include > rules',
      createWorld: withInclude,
      drift: change({ rules: defaultRule({ behaviors: [caching('1s')] }) }),
      finds: ['changed rules > behaviors > caching > ttl'],
    },
    inBucket('hostnames', 'removed', () => ({ remove: ['shop.example.com'] }), 'removed hostnames > shop.example.com'),
    inBucket('hostnames', 'added', ({ entry }) => ({ add: [entry('new')] }), 'added hostnames > new.example.com'),
    inBucket(
      'hostnames > edge_hostname_id',
      'changed',
      ({ entry, other }) => ({ add: [entry('www', { edgeHostnameId: other })] }),
      'changed hostnames > www.example.com > edge_hostname_id',
    ),
    inBucket(
      'hostnames > cert_provisioning_type',
      'changed',
      ({ entry }) => ({ add: [entry('www', { certProvisioningType: 'DEFAULT' })] }),
      'changed hostnames > www.example.com > cert_provisioning_type',
    ),
    part(
      'edge hostname > ip_behavior',
      'other',
      (account, id) => account.updateEdgeHostname(id, { ipVersionBehavior: 'IPV4' }),
      'changed ip_behavior',
      /another API/,
    ),
    part(
      'edge hostname > use_cases',
      'other',
      (account, id) =>
        account.updateEdgeHostname(id, { useCases: [{ option: 'LIVE', type: 'GLOBAL', useCase: 'Media' }] }),
      'added use_cases > {"option":"LIVE","type":"GLOBAL","useCase":"Media"}',
      /another API/,
    ),
    part(
      'edge hostname > https_service_binding',
      'other',
      (account, id) => account.updateEdgeHostname(id, { httpsServiceBinding: 'H3' }),
      'changed https_service_binding',
      /another API/,
    ),
    part('CP code > name', 'code', (account, id) => account.renameCpCode(id, 'other'), 'changed name', /another API/),
    part(
      'CP code > product_id',
      'code',
      (account, id) => account.setCpCodeProduct(id, 'prd_SPM'),
      'changed product_id',
      /another API/,
    ),
  ],
});
