// Rules, in the two layouts: azurerm 5 renamed nearly every attribute, and a batch rule set uses its names.

import type { JsonObject } from '../../../core/value/json.ts';
import { textAt } from '../../../core/value/value.ts';
import { isSameText } from '../ids.ts';
import { at, CSV, dig, listOf, ofKind, type Place, sole } from './places.ts';
import {
  ARM_ONLY,
  block,
  bool,
  collection,
  HIGH,
  int,
  LISTED,
  type Row,
  reference,
  type Shape,
  section,
  set,
  type Table,
  text,
  toggle,
  UNCOMPARED,
} from './rows.ts';

interface Condition {
  api: string;
  /** Its block in azurerm 3 and 4, without `_condition`, and in 5 where that differs. */
  block: string;
  renamed?: string;
  /** The attribute that says which header, cookie or argument. */
  selector?: string;
  /** What ARM's `typeName` calls it, where that is not `api`. */
  typeName?: string;
  /** Such conditions are how a shared key is checked. */
  isSecret?: boolean;
}

const CONDITIONS: readonly Condition[] = [
  { api: 'RemoteAddress', block: 'remote_address' },
  { api: 'SocketAddr', block: 'socket_address' },
  { api: 'ClientPort', block: 'client_port' },
  { api: 'ServerPort', block: 'server_port' },
  { api: 'HostName', block: 'host_name' },
  { api: 'SslProtocol', block: 'ssl_protocol' },
  { api: 'HttpVersion', block: 'http_version' },
  { api: 'RequestMethod', block: 'request_method' },
  { api: 'RequestScheme', block: 'request_scheme' },
  { api: 'RequestHeader', block: 'request_header', selector: 'header_name', isSecret: true },
  { api: 'RequestBody', block: 'request_body', isSecret: true },
  { api: 'QueryString', block: 'query_string', isSecret: true },
  { api: 'RequestUri', block: 'request_uri', renamed: 'request_url' },
  { api: 'PostArgs', block: 'post_args', renamed: 'post_argument', selector: 'post_args_name', isSecret: true },
  { api: 'Cookies', block: 'cookies', renamed: 'request_cookies', selector: 'cookie_name', isSecret: true },
  { api: 'IsDevice', block: 'is_device', renamed: 'device_type' },
  { api: 'UrlPath', block: 'url_path', renamed: 'request_path', typeName: 'UrlPathMatch' },
  {
    api: 'UrlFileExtension',
    block: 'url_file_extension',
    renamed: 'request_file_extension',
    typeName: 'UrlFileExtensionMatch',
  },
  { api: 'UrlFileName', block: 'url_filename', renamed: 'request_filename', typeName: 'UrlFilename' },
];

const ACTIONS = {
  ModifyRequestHeader: 'Header',
  ModifyResponseHeader: 'Header',
  UrlRedirect: 'UrlRedirect',
  UrlRewrite: 'UrlRewrite',
  RouteConfigurationOverride: 'RouteConfigurationOverride',
};

/** azurerm has no `transforms` on these. */
const UNTRANSFORMED = [
  ...['RemoteAddress', 'SocketAddr', 'ClientPort', 'ServerPort'],
  ...['SslProtocol', 'HttpVersion', 'RequestMethod', 'RequestScheme', 'IsDevice'],
];

function action(name: keyof typeof ACTIONS): Place {
  return ofKind('actions', name, `DeliveryRule${ACTIONS[name]}ActionParameters`);
}

function condition(
  { api, typeName = api, isSecret = false }: Condition,
  values: string,
  selector: string | undefined,
  operator: Table,
): Row {
  return collection(
    ofKind('conditions', api, `DeliveryRule${typeName}ConditionParameters`),
    selector ? [selector] : [],
    {
      ...(selector && { [selector]: text('selector') }),
      ...operator,
      [values]: set('matchValues', { isSecretIn: () => isSecret, ...LISTED }),
      transforms: set('transforms', UNTRANSFORMED.includes(api) ? ARM_ONLY : {}),
    },
  );
}

function headers(name: 'ModifyRequestHeader' | 'ModifyResponseHeader', verb: string, value: string): Row {
  const fields = {
    [verb]: text('headerAction'),
    header_name: text('headerName'),
    [value]: text('value', {
      content: (owner) => ({ name: textAt(owner, 'header_name'), isForOrigin: name === 'ModifyRequestHeader' }),
    }),
  };
  return collection(action(name), ['header_name'], fields, { isOrdered: true });
}

function redirect(host: string): Row {
  return block(sole(action('UrlRedirect')), {
    redirect_type: text('redirectType'),
    redirect_protocol: text('destinationProtocol', { fallback: 'MatchRequest' }),
    [host]: text('customHostname'),
    destination_path: text('customPath'),
    query_string: text('customQueryString'),
    destination_fragment: text('customFragment'),
  });
}

function rewrite(destination: string, preserve: string): Row {
  return block(sole(action('UrlRewrite')), {
    source_pattern: text('sourcePattern'),
    [destination]: text('destination'),
    [preserve]: bool('preserveUnmatchedPath'),
  });
}

function caching(behavior: string, duration: string, queryStrings: string): Table {
  return {
    [behavior]: text('cacheConfiguration.cacheBehavior', { canonical: (written) => written || 'Disabled' }),
    [duration]: text('cacheConfiguration.cacheDuration', { canonical: (written) => written.replace(/^0+\./, '') }),
    [queryStrings]: text('cacheConfiguration.queryStringCachingBehavior'),
    query_string_parameters: set(at('cacheConfiguration.queryParameters', CSV), LISTED),
    compression_enabled: toggle('cacheConfiguration.isCompressionEnabled'),
  };
}

/** ARM says "no caching" and "no other origin group" by having no such object. */
const OVERRIDE = sole(action('RouteConfigurationOverride'), (parameters): JsonObject => {
  const isCached = (dig(parameters, ['cacheConfiguration', 'cacheBehavior']) ?? 'Disabled') !== 'Disabled';
  const isRerouted = Boolean(dig(parameters, ['originGroupOverride', 'originGroup', 'id']));
  return {
    ...parameters,
    ...(!isCached && { cacheConfiguration: null }),
    ...(!isRerouted && { originGroupOverride: null }),
  };
});

/** The kinds that Terraform has no block for, such as UrlSigning. They are named, and never written. */
function unmapped(list: 'actions' | 'conditions', known: readonly string[]): Row {
  const decode = (arm: unknown): unknown[] =>
    listOf(arm)
      .map((item) => dig(item, ['name']))
      .filter((name) => !known.some((kind) => isSameText(kind, name)));
  return set(at(list, { decode, encode: (_value, earlier) => earlier }), { isFixed: true, notInEveryRelease: true });
}

const UNMAPPED: Table = {
  unmapped_actions: unmapped('actions', Object.keys(ACTIONS)),
  unmapped_conditions: unmapped(
    'conditions',
    CONDITIONS.map(({ api }) => api),
  ),
};

const BEHAVIOR = text('matchProcessingBehavior', { fallback: 'Continue', ...HIGH });

const ACTIONS_4: Table = {
  request_header_action: headers('ModifyRequestHeader', 'header_action', 'value'),
  response_header_action: headers('ModifyResponseHeader', 'header_action', 'value'),
  url_redirect_action: redirect('destination_hostname'),
  url_rewrite_action: rewrite('destination', 'preserve_unmatched_path'),
  route_configuration_override_action: block(OVERRIDE, {
    cdn_frontdoor_origin_group_id: reference('originGroupOverride.originGroup', 'origin-group'),
    forwarding_protocol: text('originGroupOverride.forwardingProtocol'),
    ...caching('cache_behavior', 'cache_duration', 'query_string_caching_behavior'),
  }),
};

const CONDITIONS_4: Table = Object.fromEntries(
  CONDITIONS.map((kind) => [
    `${kind.block}_condition`,
    condition(kind, 'match_values', kind.selector, {
      operator: text('operator'),
      negate_condition: bool('negateCondition'),
    }),
  ]),
);

const ACTIONS_5: Table = {
  modify_request_header: headers('ModifyRequestHeader', 'operator', 'header_value'),
  modify_response_header: headers('ModifyResponseHeader', 'operator', 'header_value'),
  url_redirect: redirect('destination_host_name'),
  url_rewrite: rewrite('destination_path', 'preserve_unmatched_path_enabled'),
  route_configuration_override: block(OVERRIDE, {
    origin_group: block('originGroupOverride', {
      cdn_frontdoor_origin_group_id: reference('originGroup', 'origin-group'),
      forwarding_protocol: text('forwardingProtocol'),
    }),
    caching: section(caching('behaviour', 'duration', 'query_string_behaviour')),
  }),
};

/** `NotEqual` is `Equal`, negated. */
const FOLDED_OPERATOR: Place = {
  paths: ['operator', 'negateCondition'],
  fits: ({ operator, negateCondition }) =>
    typeof operator === 'string' && typeof (negateCondition ?? false) === 'boolean',
  read: ({ operator, negateCondition }) => (negateCondition ? `Not${operator}` : operator),
  write: (arm, value) => ({
    ...arm,
    operator: String(value).replace(/^Not/, ''),
    negateCondition: String(value).startsWith('Not'),
  }),
};

const CONDITIONS_5: Table = Object.fromEntries(
  CONDITIONS.map((kind) => [
    kind.renamed ?? kind.block,
    condition(kind, 'values', kind.selector && 'name', { operator: text(FOLDED_OPERATOR) }),
  ]),
);

function rule(behavior: Table, actions: Table, conditions: Table): Shape {
  return {
    fields: {
      order: int('order', HIGH),
      ...behavior,
      actions: section(actions, HIGH),
      conditions: section(conditions, HIGH),
      ...UNMAPPED,
    },
  };
}

export const RULE_4 = rule({ behavior_on_match: BEHAVIOR }, ACTIONS_4, CONDITIONS_4);
export const RULE_5 = rule({ behaviour_on_match: BEHAVIOR }, ACTIONS_5, CONDITIONS_5);

/** A Pulumi token does not say which layout its provider has, so its names are looked for in both. */
export const RULE_EITHER = rule(
  { behavior_on_match: BEHAVIOR, behaviour_on_match: { ...BEHAVIOR, notInEveryRelease: true } },
  { ...ACTIONS_4, ...ACTIONS_5 },
  { ...CONDITIONS_4, ...CONDITIONS_5 },
);

export const RULE_SET: Shape = { fields: { is_batch: bool('batchMode', UNCOMPARED) } };

export const BATCH_RULE_SET: Shape = {
  fields: {
    ...RULE_SET.fields,
    rule: collection('rules', ['name'], { name: text('ruleName'), ...RULE_5.fields }, HIGH),
  },
};
