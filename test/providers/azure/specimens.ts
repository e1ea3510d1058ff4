// One object of each layout with every field set, in as small a profile as it needs, and the state that describes it.
import { action, condition, responseHeader } from '../../../mocks/azure/console/rule-parts.ts';
import { profileIds, resourceId } from '../../../mocks/azure/ids.ts';
import { resourceOf } from '../../../mocks/azure/terraform.ts';
import { references } from './world.ts';

export const ids = profileIds('shop');
export const waf = (name) => resourceId('wafPolicy', name);
export const foreign = (path) => ids.id.replace(/Microsoft\.Cdn.*/, path);

const originGroups = {
  web: { origins: { west: 'west.example.com' } },
  api: { origins: { only: 'api.example.com' } },
};
const domains = { www: 'www.example.com', api: 'api.example.com' };

/** By ARM's name: its block in azurerm 4 without `_condition`, and in 5 where that differs. */
const CONDITIONS = {
  RemoteAddress: ['remote_address'],
  SocketAddr: ['socket_address'],
  ClientPort: ['client_port'],
  ServerPort: ['server_port'],
  HostName: ['host_name'],
  SslProtocol: ['ssl_protocol'],
  HttpVersion: ['http_version'],
  RequestMethod: ['request_method'],
  RequestScheme: ['request_scheme'],
  RequestHeader: ['request_header'],
  RequestBody: ['request_body'],
  QueryString: ['query_string'],
  RequestUri: ['request_uri', 'request_url'],
  PostArgs: ['post_args', 'post_argument'],
  Cookies: ['cookies', 'request_cookies'],
  IsDevice: ['is_device', 'device_type'],
  UrlPath: ['url_path', 'request_path'],
  UrlFileExtension: ['url_file_extension', 'request_file_extension'],
  UrlFileName: ['url_filename', 'request_filename'],
};

const ACTIONS = [
  responseHeader('X-Frame-Options', 'DENY'),
  action('ModifyRequestHeader', { headerAction: 'Overwrite', headerName: 'X-Key', value: 'SECRET-1' }),
  action('UrlRewrite', { sourcePattern: '/', destination: '/v2/' }),
  action('UrlRedirect', {
    redirectType: 'Found',
    destinationProtocol: 'Https',
    customHostname: 'example.org',
    customPath: '/moved',
    customQueryString: 'a=1',
    customFragment: 'top',
  }),
  action('RouteConfigurationOverride', {
    originGroupOverride: { originGroup: { id: ids.originGroup('web') }, forwardingProtocol: 'HttpsOnly' },
    cacheConfiguration: {
      cacheBehavior: 'OverrideAlways',
      cacheDuration: '01:00:00',
      queryStringCachingBehavior: 'IncludeSpecifiedQueryStrings',
      queryParameters: 'lang,page',
      isCompressionEnabled: 'Enabled',
    },
  }),
];

/** A rule holds ten conditions at most, so it has only the one that `field` is in. */
function rule(field) {
  const block = field.split(' > ')[2]?.replace(/_condition$/, '');
  const [name] = Object.entries(CONDITIONS).find(([, blocks]) => blocks.includes(block)) ?? [];
  const selector = ['RequestHeader', 'PostArgs', 'Cookies'].includes(name) && { selector: 'key' };
  const isAction = field.includes('> actions >');
  return {
    id: ids.rule('Security', 'It'),
    profile: { ruleSets: { Security: {} }, originGroups: isAction ? originGroups : {} },
    properties: {
      order: 1,
      actions: isAction ? ACTIONS : ACTIONS.slice(0, 1),
      conditions: name ? [condition(name, 'Equal', [selector ? 'SECRET-2' : 'one'], selector || {})] : [],
    },
  };
}

const managed = (type, attributes) => ({
  mode: 'managed',
  type,
  name: 'it',
  provider: 'provider["example"]',
  instances: [{ attributes }],
});

export const azapiState = (account, id) =>
  managed('azapi_resource', { id, body: JSON.stringify({ properties: account.get(id).properties }) });

/** The simulator writes azurerm 4's state. These are the upgrade guide's new names for it. */
function inLayout5({ order, matchProcessingBehavior, conditions }, { actions: [actions] }) {
  const header = (one) => ({ operator: one.header_action, header_name: one.header_name, header_value: one.value });
  const blocks = Object.entries(CONDITIONS).map(([api, names]) => [
    names.at(-1),
    conditions
      .filter(({ name }) => name === api)
      .map(({ parameters: { operator, selector, matchValues, transforms } }) => ({
        operator,
        name: selector,
        values: matchValues,
        transforms,
      })),
  ]);
  const renamed = {
    modify_request_header: actions.request_header_action.map(header),
    modify_response_header: actions.response_header_action.map(header),
    url_redirect: actions.url_redirect_action.map(({ destination_hostname, ...same }) => ({
      ...same,
      destination_host_name: destination_hostname,
    })),
    url_rewrite: actions.url_rewrite_action.map((one) => ({
      source_pattern: one.source_pattern,
      destination_path: one.destination,
      preserve_unmatched_path_enabled: one.preserve_unmatched_path,
    })),
    route_configuration_override: actions.route_configuration_override_action.map((one) => ({
      origin_group: [
        {
          cdn_frontdoor_origin_group_id: one.cdn_frontdoor_origin_group_id,
          forwarding_protocol: one.forwarding_protocol,
        },
      ],
      caching: [
        {
          behaviour: one.cache_behavior,
          duration: one.cache_duration,
          query_string_behaviour: one.query_string_caching_behavior,
          query_string_parameters: one.query_string_parameters,
          compression_enabled: one.compression_enabled,
        },
      ],
    })),
  };
  const layout = { order, behaviour_on_match: matchProcessingBehavior };
  return { ...layout, actions: [renamed], conditions: [Object.fromEntries(blocks)] };
}

const exclusions = (selector) => [{ matchVariable: 'RequestCookieNames', selectorMatchOperator: 'Equals', selector }];

const FIREWALL = {
  policySettings: {
    redirectUrl: 'https://example.com/blocked',
    customBlockResponseStatusCode: 403,
    customBlockResponseBody: 'bm8=',
    javascriptChallengeExpirationInMinutes: 30,
    captchaExpirationInMinutes: 40,
    logScrubbing: { state: 'Enabled', scrubbingRules: [{ ...exclusions('session')[0], state: 'Enabled' }] },
  },
  customRules: {
    rules: [
      {
        name: 'Limit',
        priority: 5,
        action: 'Block',
        ruleType: 'RateLimitRule',
        rateLimitDurationInMinutes: 1,
        rateLimitThreshold: 10,
        groupBy: [{ variableName: 'SocketAddr' }],
        matchConditions: [
          { matchVariable: 'RequestHeader', selector: 'X-Key', operator: 'Equal', matchValue: ['SECRET-3'] },
        ],
      },
    ],
  },
  managedRules: {
    managedRuleSets: [
      {
        ruleSetType: 'Microsoft_DefaultRuleSet',
        ruleSetVersion: '2.1',
        ruleSetAction: 'Block',
        exclusions: exclusions('a'),
        ruleGroupOverrides: [
          {
            ruleGroupName: 'SQLI',
            exclusions: exclusions('b'),
            rules: [
              {
                ruleId: '942100',
                enabledState: 'Enabled',
                action: 'Log',
                sensitivity: 'Low',
                exclusions: exclusions('c'),
              },
            ],
          },
        ],
      },
    ],
    exceptionsList: {
      exceptions: [
        {
          matchVariable: 'RequestHeaderNames',
          selectorMatchOperator: 'Equals',
          selector: 'X-Scanner',
          valueMatchOperator: 'Equals',
          matchValues: ['SECRET-4'],
          scopes: [
            {
              ruleSetType: 'Microsoft_DefaultRuleSet',
              ruleSetVersion: '2.1',
              ruleGroupScopes: [{ ruleGroupName: 'SQLI', ruleScopes: [{ ruleId: '942100' }] }],
            },
          ],
        },
      ],
    },
  },
};

const omitting = (names, json) =>
  JSON.parse(JSON.stringify(json), (name, value) => (names.includes(name) ? undefined : value));

const TRACKED = { location: 'global', tags: { team: 'edge' } };
const PREMIUM = { ...TRACKED, sku: { name: 'Premium_AzureFrontDoor' } };

/** By layout, given the field that will drift. All but `id`, `profile` and `state` is the object's body. */
export const SPECIMENS = {
  profile: () => ({
    id: ids.id,
    ...PREMIUM,
    identity: { type: 'UserAssigned', userAssignedIdentities: { [foreign('Microsoft.ManagedIdentity/ids/a')]: {} } },
    properties: {
      logScrubbing: {
        state: 'Enabled',
        scrubbingRules: [{ matchVariable: 'RequestUri', selectorMatchOperator: 'EqualsAny', state: 'Enabled' }],
      },
    },
  }),
  endpoint: () => ({ id: ids.endpoint('main'), ...TRACKED }),
  'origin-group': (field) => ({
    id: ids.originGroup('web'),
    properties: {
      trafficRestorationTimeToHealedOrNewEndpointsInMinutes: 10,
      loadBalancingSettings: { sampleSize: 6, successfulSamplesRequired: 3, additionalLatencyInMilliseconds: 50 },
      healthProbeSettings: {
        probePath: '/up',
        probeProtocol: 'Https',
        probeRequestType: 'HEAD',
        probeIntervalInSeconds: 60,
      },
      authentication:
        field === 'bare'
          ? undefined
          : {
              type: 'UserAssignedIdentity',
              scope: 'https://storage.azure.com/.default',
              userAssignedIdentity: { id: foreign('Microsoft.ManagedIdentity/ids/a') },
            },
    },
  }),
  origin: (field) => ({
    id: ids.origin('web', 'east'),
    profile: { originGroups },
    properties: {
      hostName: 'east.example.com',
      originHostHeader: 'example.com',
      azureOrigin: field.includes('azure_origin') ? { id: foreign('Microsoft.Web/sites/east') } : undefined,
      sharedPrivateLinkResource: field.includes('private_link')
        ? {
            privateLink: { id: foreign('Microsoft.Web/sites/east') },
            privateLinkLocation: 'eastus',
            groupId: 'sites',
            requestMessage: 'Please',
          }
        : null,
    },
  }),
  route: () => ({
    id: ids.route('main', 'site'),
    profile: { domains, originGroups, ruleSets: { A: {}, B: {} }, endpoints: { main: {} } },
    properties: {
      originGroup: { id: ids.originGroup('web') },
      customDomains: references(ids.domain('www'), ids.domain('api')),
      ruleSets: references(ids.ruleSet('A'), ids.ruleSet('B')),
      linkToDefaultDomain: 'Enabled',
      patternsToMatch: ['/a/*', '/b/*'],
      originPath: '/site',
      cacheConfiguration: {
        queryStringCachingBehavior: 'IncludeSpecifiedQueryStrings',
        queryParameters: 'lang,page',
        compressionSettings: { isCompressionEnabled: true, contentTypesToCompress: ['text/css', 'text/html'] },
      },
    },
  }),
  'custom-domain': () => ({
    id: ids.domain('www'),
    profile: { secrets: { old: 'old', new: 'new' } },
    properties: {
      hostName: 'www.example.com',
      azureDnsZone: { id: foreign('Microsoft.Network/dnsZones/example.com') },
      preValidatedCustomDomainResourceId: { id: foreign('Microsoft.Web/staticSites/www') },
      tlsSettings: {
        certificateType: 'CustomerCertificate',
        secret: { id: ids.secret('old') },
        cipherSuiteSetType: 'Customized',
        customizedCipherSuiteSet: {
          cipherSuiteSetForTls12: ['ECDHE_RSA_AES128_GCM_SHA256', 'ECDHE_RSA_AES256_GCM_SHA384'],
          cipherSuiteSetForTls13: ['TLS_AES_128_GCM_SHA256', 'TLS_AES_256_GCM_SHA384'],
        },
      },
    },
  }),
  secret: () => ({
    id: ids.secret('cert'),
    properties: {
      parameters: {
        type: 'CustomerCertificate',
        secretSource: { id: foreign('Microsoft.KeyVault/vaults/kv/secrets/shop') },
        useLatestVersion: true,
      },
    },
  }),
  'security-policy': () => ({
    id: ids.securityPolicy('edge'),
    profile: { domains, endpoints: { main: {} } },
    properties: {
      parameters: {
        type: 'WebApplicationFirewall',
        wafPolicy: { id: waf('first') },
        associations: [{ domains: references(ids.domain('www'), ids.endpoint('main')), patternsToMatch: ['/*'] }],
      },
    },
  }),
  'firewall-policy': (field = '') => ({
    id: waf('first'),
    ...PREMIUM,
    // An element that is deleted, or that gets another key, can only come back with what azurerm records of it.
    properties: /(rule|override|rule > (name|type|rule_id)|override > rule_group_name)$/.test(field)
      ? omitting(['groupBy', 'sensitivity'], FIREWALL)
      : FIREWALL,
  }),
  rule: (field) => ({
    ...rule(field),
    // azurerm does not record what it has no block for.
    ...(field.includes('unmapped') && { state: azapiState }),
  }),
  'rule-5': (field) => ({
    ...rule(field),
    state: (account, id) =>
      managed('azurerm_cdn_frontdoor_rule', {
        id,
        ...inLayout5(account.get(id).properties, resourceOf(account, id).instances[0].attributes),
      }),
  }),
  'batch-rule-set': () => ({
    id: ids.ruleSet('Batch'),
    properties: { batchMode: true, rules: [{ ruleName: 'Frames', order: 1, actions: ACTIONS.slice(0, 1) }] },
    state: (_, id) => {
      const header = { operator: 'Overwrite', header_name: 'X-Frame-Options', header_value: 'DENY' };
      const actions = [{ modify_response_header: [header] }];
      const frames = { name: 'Frames', order: 1, behaviour_on_match: 'Continue', actions, conditions: [] };
      return managed('azurerm_cdn_frontdoor_batch_rule_set', { id, rule: [frames] });
    },
  }),
};
