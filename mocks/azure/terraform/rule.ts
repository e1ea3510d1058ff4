import type { Attributes } from '../../shared/state-document.ts';
import { at, type Json, listAt, objectAt, textAt } from '../json.ts';
import { commaListAt, isOn, respell } from './values.ts';

interface ConditionBlock {
  readonly name: string;
  readonly selector?: string;
  readonly hasTransforms?: boolean;
}

const CONDITIONS: Readonly<Record<string, ConditionBlock>> = {
  client_port: { name: 'ClientPort' },
  cookies: { name: 'Cookies', selector: 'cookie_name', hasTransforms: true },
  host_name: { name: 'HostName', hasTransforms: true },
  http_version: { name: 'HttpVersion' },
  is_device: { name: 'IsDevice' },
  post_args: { name: 'PostArgs', selector: 'post_args_name', hasTransforms: true },
  query_string: { name: 'QueryString', hasTransforms: true },
  remote_address: { name: 'RemoteAddress' },
  request_body: { name: 'RequestBody', hasTransforms: true },
  request_header: { name: 'RequestHeader', selector: 'header_name', hasTransforms: true },
  request_method: { name: 'RequestMethod' },
  request_scheme: { name: 'RequestScheme' },
  request_uri: { name: 'RequestUri', hasTransforms: true },
  server_port: { name: 'ServerPort' },
  socket_address: { name: 'SocketAddr' },
  ssl_protocol: { name: 'SslProtocol' },
  url_file_extension: { name: 'UrlFileExtension', hasTransforms: true },
  url_filename: { name: 'UrlFileName', hasTransforms: true },
  url_path: { name: 'UrlPath', hasTransforms: true },
};

function parametersOf(parts: readonly unknown[], name: string): Json[] {
  return parts.filter((part) => at(part, 'name') === name).map((part) => objectAt(part, 'parameters'));
}

function conditionBlocks(conditions: readonly unknown[]): Attributes {
  return Object.fromEntries(
    Object.entries(CONDITIONS).map(([prefix, { name, selector, hasTransforms }]) => [
      `${prefix}_condition`,
      parametersOf(conditions, name).map((parameters) => ({
        operator: parameters.operator,
        negate_condition: parameters.negateCondition,
        match_values: parameters.matchValues,
        ...(selector && { [selector]: parameters.selector }),
        ...(hasTransforms && { transforms: parameters.transforms }),
      })),
    ]),
  );
}

function header(parameters: Json): Attributes {
  return {
    header_action: parameters.headerAction,
    header_name: parameters.headerName,
    value: textAt(parameters, 'value'),
  };
}

function actionBlocks(actions: readonly unknown[]): Attributes {
  return {
    request_header_action: parametersOf(actions, 'ModifyRequestHeader').map(header),
    response_header_action: parametersOf(actions, 'ModifyResponseHeader').map(header),
    url_redirect_action: parametersOf(actions, 'UrlRedirect').map((parameters) => ({
      redirect_type: parameters.redirectType,
      redirect_protocol: textAt(parameters, 'destinationProtocol'),
      destination_hostname: textAt(parameters, 'customHostname'),
      destination_path: textAt(parameters, 'customPath'),
      query_string: textAt(parameters, 'customQueryString'),
      destination_fragment: textAt(parameters, 'customFragment'),
    })),
    url_rewrite_action: parametersOf(actions, 'UrlRewrite').map((parameters) => ({
      source_pattern: parameters.sourcePattern,
      destination: parameters.destination,
      preserve_unmatched_path: parameters.preserveUnmatchedPath,
    })),
    route_configuration_override_action: parametersOf(actions, 'RouteConfigurationOverride').map(
      ({ originGroupOverride: override, cacheConfiguration: cache }) => ({
        cdn_frontdoor_origin_group_id: respell(textAt(override, 'originGroup.id')),
        forwarding_protocol: textAt(override, 'forwardingProtocol'),
        cache_behavior: cache ? textAt(cache, 'cacheBehavior') : 'Disabled',
        cache_duration: textAt(cache, 'cacheDuration'),
        query_string_caching_behavior: textAt(cache, 'queryStringCachingBehavior'),
        query_string_parameters: commaListAt(cache, 'queryParameters'),
        compression_enabled: isOn(cache, 'isCompressionEnabled'),
      }),
    ),
  };
}

export function ruleAttributes(properties: Json): Attributes {
  const conditions = listAt(properties, 'conditions');
  return {
    order: properties.order,
    behavior_on_match: properties.matchProcessingBehavior,
    actions: [actionBlocks(listAt(properties, 'actions'))],
    conditions: conditions.length > 0 ? [conditionBlocks(conditions)] : [],
  };
}
