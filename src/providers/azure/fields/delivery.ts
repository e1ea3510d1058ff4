// The profile, and the objects that carry a request from a domain to an origin.
import { isBlank } from '../../../core/value.ts';
import { isSameText, parseId } from '../ids.ts';
import { at, type Codec, CSV, dig, isOpen, listOf, REFERENCES } from './places.ts';
import {
  block,
  bool,
  collection,
  ENABLED,
  foreignId,
  HIGH,
  int,
  overriding,
  RECENT,
  reference,
  references,
  type Shape,
  SKU,
  section,
  set,
  TAGS,
  text,
  toggle,
  UNCOMPARED,
} from './rows.ts';

const lowerCase = (written: string): string => written.toLowerCase();
const squeezed = (written: string): string => written.replaceAll(' ', '');
const decoding = (decode: Codec['decode']): Codec => ({ decode, encode: (_value, earlier) => earlier });

/** Terraform lists only the rules that are in force. */
const SCRUBBING: Codec = {
  decode: (arm) =>
    dig(arm, ['state']) === 'Disabled'
      ? []
      : listOf(dig(arm, ['scrubbingRules'])).filter((rule) => dig(rule, ['state']) !== 'Disabled'),
  encode: (rules) => ({
    state: listOf(rules).length > 0 ? 'Enabled' : 'Disabled',
    scrubbingRules: listOf(rules)
      .filter(isOpen)
      .map((rule) => ({ selectorMatchOperator: 'EqualsAny', ...rule, state: 'Enabled' })),
  }),
};

export const PROFILE: Shape = {
  fields: {
    sku_name: SKU,
    response_timeout_seconds: int('originResponseTimeoutSeconds', { isOptional: true }),
    tags: TAGS,
    identity: block(
      at(
        'identity',
        decoding((arm) => (isSameText(dig(arm, ['type']), 'None') ? null : arm)),
      ),
      {
        type: text('type', { canonical: squeezed }),
        identity_ids: set(
          at(
            'userAssignedIdentities',
            decoding((arm) => Object.keys(arm ?? {})),
          ),
          { canonical: lowerCase },
        ),
      },
      { isFixed: true, ...RECENT },
    ),
    log_scrubbing_rule: collection(
      at('logScrubbing', SCRUBBING),
      ['match_variable'],
      { match_variable: text('matchVariable') },
      RECENT,
    ),
    resource_state: text('resourceState', UNCOMPARED),
  },
};

export const ENDPOINT: Shape = { fields: { enabled: ENABLED, tags: TAGS, host_name: text('hostName', UNCOMPARED) } };

export const ORIGIN_GROUP: Shape = {
  fields: {
    session_affinity_enabled: toggle('sessionAffinityState'),
    restore_traffic_time_to_healed_or_new_endpoint_in_minutes: int(
      'trafficRestorationTimeToHealedOrNewEndpointsInMinutes',
      { severity: 'low' },
    ),
    load_balancing: block('loadBalancingSettings', {
      sample_size: int('sampleSize'),
      successful_samples_required: int('successfulSamplesRequired'),
      additional_latency_in_milliseconds: int('additionalLatencyInMilliseconds'),
    }),
    health_probe: block(
      'healthProbeSettings',
      {
        path: text('probePath'),
        protocol: text('probeProtocol'),
        request_type: text('probeRequestType'),
        interval_in_seconds: int('probeIntervalInSeconds', { severity: 'medium' }),
      },
      HIGH,
    ),
  },
};

export const ORIGIN: Shape = {
  fields: {
    enabled: { ...ENABLED, formerly: ['health_probes_enabled'] },
    host_name: text('hostName', { equivalent: isSameText, ...HIGH }),
    origin_host_header: text('originHostHeader', HIGH),
    http_port: int('httpPort', { fallback: 80, ...HIGH }),
    https_port: int('httpsPort', { fallback: 443, ...HIGH }),
    priority: int('priority', HIGH),
    weight: int('weight', HIGH),
    certificate_name_check_enabled: bool('enforceCertificateNameCheck', { fallback: true, ...HIGH }),
    private_link: block(
      'sharedPrivateLinkResource',
      {
        private_link_target_id: foreignId('privateLink'),
        location: text('privateLinkLocation', { canonical: (location) => lowerCase(squeezed(location)) }),
        target_type: text('groupId'),
        request_message: text('requestMessage', { severity: 'low' }),
      },
      HIGH,
    ),
  },
  // In 3.x either of the two switches may be the one that is set.
  tidy: (origin) => overriding(origin, { enabled: origin.enabled ?? origin.health_probes_enabled }),
};

const nameIn = (id: unknown): string => parseId(String(id))?.name.toLowerCase() ?? '';

/** Writing it only sorts. Rule sets that it does not name run last. */
const ORDER_OF_NAMES: Codec = {
  decode: (arm) => listOf(REFERENCES.decode(arm)).map(nameIn).join(', '),
  encode: (order, earlier) => {
    const names = String(order).split(', ').reverse();
    const lead = (entry: unknown): number => names.indexOf(nameIn(dig(entry, ['id'])));
    return listOf(earlier).toSorted((a, b) => lead(b) - lead(a));
  },
};

export const ROUTE: Shape = {
  fields: {
    enabled: ENABLED,
    cdn_frontdoor_custom_domain_ids: references('customDomains', 'custom-domain', HIGH),
    link_to_default_domain: toggle('linkToDefaultDomain', HIGH),
    patterns_to_match: set('patternsToMatch', { fallback: ['/*'], ...HIGH }),
    supported_protocols: set('supportedProtocols', { fallback: ['Http', 'Https'], ...HIGH }),
    https_redirect_enabled: toggle('httpsRedirect', HIGH),
    forwarding_protocol: text('forwardingProtocol', { fallback: 'MatchRequest', ...HIGH }),
    cdn_frontdoor_origin_group_id: reference('originGroup', 'origin-group', HIGH),
    cdn_frontdoor_origin_path: text('originPath', HIGH),
    cdn_frontdoor_rule_set_ids: references('ruleSets', 'rule-set', HIGH),
    rule_set_order: text(at('ruleSets', ORDER_OF_NAMES), { ...UNCOMPARED, isWritten: true }),
    cache: block('cacheConfiguration', {
      query_string_caching_behavior: text('queryStringCachingBehavior'),
      query_strings: set(at('queryParameters', CSV)),
      compression_enabled: bool('compressionSettings.isCompressionEnabled'),
      content_types_to_compress: set('compressionSettings.contentTypesToCompress'),
    }),
  },
};

/** An overlay need not mention an attribute, which then has whatever value is below it. */
function mayBe(attribute: unknown, value: string): boolean {
  return attribute === undefined || attribute === value;
}

export const CUSTOM_DOMAIN: Shape = {
  fields: {
    host_name: text('hostName', { canonical: lowerCase, isFixed: true, ...HIGH }),
    dns_zone_id: foreignId('azureDnsZone'),
    tls: block(
      'tlsSettings',
      {
        certificate_type: text('certificateType'),
        minimum_version: text('minimumTlsVersion', {
          formerly: ['minimum_tls_version'],
          canonical: (version) => version || 'TLS12',
        }),
        cdn_frontdoor_secret_id: reference('secret', 'secret'),
        cipher_suite: section(
          {
            type: text('cipherSuiteSetType', { fallback: 'TLS12_2022' }),
            custom_ciphers: block('customizedCipherSuiteSet', {
              tls12: set('cipherSuiteSetForTls12'),
              tls13: set('cipherSuiteSetForTls13', { leftToCdn: isBlank }),
            }),
          },
          {
            ...RECENT,
            tidy: (suite) => (mayBe(suite.type, 'Customized') ? suite : overriding(suite, { custom_ciphers: [] })),
          },
        ),
      },
      {
        ...HIGH,
        // The service makes, and rotates, the secret of a managed certificate.
        tidy: (tls) =>
          mayBe(tls.certificate_type, 'CustomerCertificate') ? tls : overriding(tls, { cdn_frontdoor_secret_id: '' }),
      },
    ),
    validation_state: text('domainValidationState', UNCOMPARED),
  },
};

/** State has a Key Vault URL, and ARM the vault's id. Both come down to `vault/name`, and a pinned version. */
const CERTIFICATE = decoding((arm) => {
  const [, vault, name] = /\/vaults\/([^/]+)\/\w+\/([^/]+)/i.exec(String(dig(arm, ['secretSource', 'id']))) ?? [];
  const version = dig(arm, ['useLatestVersion']) ? undefined : dig(arm, ['secretVersion']);
  return { certificate: [vault, name, version].filter(Boolean).join('/') };
});

export const SECRET: Shape = {
  fields: {
    secret: section(
      {
        customer_certificate: block(
          at('parameters', CERTIFICATE),
          {
            key_vault_certificate_id: text('certificate', {
              canonical: (url) => lowerCase(url).replace(/^https:\/\/([^./]+)[^/]*\/\w+\/(.*?)\/?$/, '$1/$2'),
            }),
          },
          { pulumi: 'customerCertificates' },
        ),
      },
      { isFixed: true, ...HIGH },
    ),
    secret_type: text('parameters.type', UNCOMPARED),
  },
};
