import type { Attributes } from '../../shared/state-document.ts';
import type { Account } from '../console/account.ts';
import { type Address, addressOf, type Kind } from '../ids.ts';
import { at, idsAt, type Json, listAt, objectAt, textAt } from '../json.ts';
import type { ArmResource } from '../model.ts';
import { firewallAttributes } from './firewall.ts';
import { ruleAttributes } from './rule.ts';
import { block, commaListAt, isOn, numberAt, respell } from './values.ts';

interface Context extends Address {
  readonly body: ArmResource;
  readonly account: Account;
}

function cipherSuite(tls: Json): Attributes[] {
  if ((tls.cipherSuiteSetType ?? 'TLS12_2022') === 'TLS12_2022') return [];
  const custom_ciphers = block(tls.customizedCipherSuiteSet, (set) => ({
    tls12: listAt(set, 'cipherSuiteSetForTls12'),
    tls13: listAt(set, 'cipherSuiteSetForTls13'),
  }));
  return [{ type: tls.cipherSuiteSetType, custom_ciphers }];
}

function certificateUrl(parameters: Json): string {
  const [, vault, name] = /vaults\/([^/]+)\/secrets\/([^/]+)/i.exec(textAt(parameters, 'secretSource.id')) ?? [];
  const version = parameters.useLatestVersion ? '' : `/${parameters.secretVersion}`;
  return `https://${vault}.vault.azure.net/certificates/${name}${version}`;
}

const ATTRIBUTES: Record<Kind, (properties: Json, context: Context) => Attributes> = {
  profile: (properties, { body, resourceGroup }) => ({
    resource_group_name: resourceGroup,
    sku_name: at(body, 'sku.name'),
    tags: body.tags,
    resource_guid: properties.frontDoorId,
    response_timeout_seconds: properties.originResponseTimeoutSeconds,
    identity: block(body.identity, (identity) => ({
      type: textAt(identity, 'type').replace(/, ?/, ', '),
      identity_ids: Object.keys(objectAt(identity, 'userAssignedIdentities')),
      principal_id: textAt(identity, 'principalId'),
      tenant_id: textAt(identity, 'tenantId'),
    })),
    log_scrubbing_rule: listAt(properties, 'logScrubbing.scrubbingRules')
      .filter((rule) => isOn(properties, 'logScrubbing.state') && isOn(rule, 'state'))
      .map((rule) => ({ match_variable: at(rule, 'matchVariable') })),
  }),
  endpoint: (properties, { body, parentId }) => ({
    cdn_frontdoor_profile_id: parentId,
    enabled: isOn(properties, 'enabledState'),
    host_name: properties.hostName,
    tags: body.tags,
  }),
  route: (properties, { account, parentId }) => ({
    cdn_frontdoor_endpoint_id: parentId,
    cdn_frontdoor_origin_group_id: respell(textAt(properties, 'originGroup.id')),
    cdn_frontdoor_origin_ids: account.list(textAt(properties, 'originGroup.id'), 'origin').map(({ id }) => respell(id)),
    cdn_frontdoor_origin_path: textAt(properties, 'originPath'),
    cdn_frontdoor_custom_domain_ids: idsAt(properties, 'customDomains').map(respell).sort(),
    cdn_frontdoor_rule_set_ids: idsAt(properties, 'ruleSets').map(respell).sort(),
    enabled: isOn(properties, 'enabledState'),
    forwarding_protocol: properties.forwardingProtocol,
    https_redirect_enabled: isOn(properties, 'httpsRedirect'),
    link_to_default_domain: isOn(properties, 'linkToDefaultDomain'),
    patterns_to_match: properties.patternsToMatch,
    supported_protocols: listAt(properties, 'supportedProtocols').toSorted(),
    cache: block(properties.cacheConfiguration, (cache) => ({
      query_string_caching_behavior: textAt(cache, 'queryStringCachingBehavior'),
      query_strings: commaListAt(cache, 'queryParameters'),
      compression_enabled: at(cache, 'compressionSettings.isCompressionEnabled') === true,
      content_types_to_compress: listAt(cache, 'compressionSettings.contentTypesToCompress'),
    })),
  }),
  originGroup: (properties, { parentId }) => ({
    cdn_frontdoor_profile_id: parentId,
    session_affinity_enabled: isOn(properties, 'sessionAffinityState'),
    restore_traffic_time_to_healed_or_new_endpoint_in_minutes: numberAt(
      properties,
      'trafficRestorationTimeToHealedOrNewEndpointsInMinutes',
    ),
    load_balancing: block(properties.loadBalancingSettings, (settings) => ({
      sample_size: settings.sampleSize,
      successful_samples_required: settings.successfulSamplesRequired,
      additional_latency_in_milliseconds: settings.additionalLatencyInMilliseconds,
    })),
    health_probe: block(properties.healthProbeSettings, (probe) => ({
      path: probe.probePath,
      protocol: probe.probeProtocol,
      request_type: probe.probeRequestType,
      interval_in_seconds: probe.probeIntervalInSeconds,
    })),
  }),
  origin: (properties, { parentId }) => ({
    cdn_frontdoor_origin_group_id: parentId,
    host_name: properties.hostName,
    origin_host_header: textAt(properties, 'originHostHeader'),
    http_port: properties.httpPort,
    https_port: properties.httpsPort,
    priority: properties.priority,
    weight: properties.weight,
    certificate_name_check_enabled: properties.enforceCertificateNameCheck,
    enabled: isOn(properties, 'enabledState'),
    private_link: block(properties.sharedPrivateLinkResource, (link) => ({
      private_link_target_id: textAt(link, 'privateLink.id'),
      location: link.privateLinkLocation,
      target_type: textAt(link, 'groupId'),
      request_message: textAt(link, 'requestMessage'),
    })),
  }),
  ruleSet: (_, { parentId }) => ({ cdn_frontdoor_profile_id: parentId }),
  rule: (properties, { parentId = '' }) => ({
    cdn_frontdoor_rule_set_id: parentId,
    cdn_frontdoor_rule_set_name: addressOf(parentId).name,
    ...ruleAttributes(properties),
  }),
  customDomain: (properties, { parentId }) => ({
    cdn_frontdoor_profile_id: parentId,
    host_name: properties.hostName,
    dns_zone_id: textAt(properties, 'azureDnsZone.id'),
    validation_token: textAt(properties, 'validationProperties.validationToken'),
    expiration_date: textAt(properties, 'validationProperties.expirationDate'),
    tls: block(properties.tlsSettings, (tls) => ({
      certificate_type: tls.certificateType,
      minimum_tls_version: tls.minimumTlsVersion,
      minimum_version: tls.minimumTlsVersion,
      cdn_frontdoor_secret_id: respell(textAt(tls, 'secret.id')),
      cipher_suite: cipherSuite(tls),
    })),
  }),
  securityPolicy: ({ parameters }, { parentId }) => {
    const association = listAt(parameters, 'associations').map((each) => ({
      patterns_to_match: at(each, 'patternsToMatch'),
      domain: idsAt(each, 'domains').map((id) => ({ active: true, cdn_frontdoor_domain_id: respell(id) })),
    }));
    const firewall = [{ cdn_frontdoor_firewall_policy_id: respell(textAt(parameters, 'wafPolicy.id')), association }];
    return { cdn_frontdoor_profile_id: parentId, security_policies: [{ firewall }] };
  },
  secret: (properties, { rootId }) => ({
    cdn_frontdoor_profile_id: rootId,
    cdn_frontdoor_profile_name: addressOf(rootId).name,
    secret: block(properties.parameters, (parameters) => ({
      customer_certificate: [
        {
          key_vault_certificate_id: certificateUrl(parameters),
          subject_alternative_names: listAt(parameters, 'subjectAlternativeNames'),
        },
      ],
    })),
  }),
  wafPolicy: (properties, { body, resourceGroup }) => ({
    resource_group_name: resourceGroup,
    sku_name: at(body, 'sku.name'),
    tags: body.tags,
    ...firewallAttributes(properties),
  }),
};

export function attributesOf(account: Account, id: string): Attributes {
  const body = account.get(id);
  const address = addressOf(body.id);
  const attributes = ATTRIBUTES[address.kind](body.properties, { ...address, body, account });
  return { id: address.id, name: address.name, ...attributes, timeouts: null };
}
