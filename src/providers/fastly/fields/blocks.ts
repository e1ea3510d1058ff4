// A version's blocks other than logging. Each block's `api` is its key in `details`, or its path below a version.
import { block, bool, collection, inSomeReleases, int, prose, secret, set, text } from '../../../core/value/fields.ts';
import { isBlank } from '../../../core/value/value.ts';
import { addedByWaf, keyword, setByHeader, spacedHeader, vclText } from './quirks.ts';

const comment = prose({ severity: 'low' });
const freeText = text({ isFreeText: true });
const trimmed = (value: string): string => value.trim();

/** Items, entries and content hang on this id, so an object recreated under the same name has lost them. */
const lastingId = text({ api: 'id', severity: 'high', leftToCdn: isBlank, computed: 'always' });

const backendFields = {
  address: text(),
  between_bytes_timeout: int({ severity: 'medium' }),
  connect_timeout: int({ severity: 'medium' }),
  error_threshold: int({ severity: 'medium' }),
  first_byte_timeout: int({ severity: 'medium' }),
  healthcheck: text(),
  keepalive_time: inSomeReleases(int({ severity: 'medium' })),
  max_conn: int({ severity: 'medium' }),
  max_lifetime: inSomeReleases(int({ severity: 'medium' })),
  max_tls_version: text(),
  max_use: inSomeReleases(int({ severity: 'medium' })),
  min_tls_version: text(),
  override_host: text(),
  port: int(),
  prefer_ipv6: inSomeReleases(bool({ severity: 'medium' })),
  share_key: inSomeReleases(text()),
  shield: text(),
  ssl_ca_cert: text(),
  ssl_cert_hostname: text(),
  ssl_check_cert: bool(),
  ssl_ciphers: text(),
  ssl_client_cert: secret(),
  ssl_client_key: secret(),
  ssl_sni_hostname: text(),
  use_ssl: bool(),
  weight: int(),
};

export const sharedBlocks = {
  domain: collection({ comment }, { api: 'domains', severity: 'high' }),
  healthcheck: collection(
    {
      check_interval: int(),
      expected_response: int(),
      headers: inSomeReleases(
        set({ canonical: spacedHeader, isFreeText: true, content: () => ({ syntax: 'header-line' }) }),
      ),
      host: text(),
      http_version: text(),
      initial: int(),
      method: text(),
      path: freeText,
      threshold: int(),
      timeout: int(),
      window: int(),
    },
    { api: 'healthchecks' },
  ),
  dictionary: collection(
    { dictionary_id: lastingId, write_only: bool() },
    { api: 'dictionaries', ownedElsewhere: addedByWaf(/^Edge_Security$/) },
  ),
  image_optimizer_default_settings: block(
    {
      allow_video: bool(),
      jpeg_quality: int(),
      jpeg_type: text(),
      resize_filter: text(),
      upscale: bool(),
      webp: bool(),
      webp_quality: int(),
    },
    // The settings exist once the product is on, whether or not anyone declared them.
    { leftToCdn: isBlank },
  ),
};

export const vclBlocks = {
  backend: collection(
    { ...backendFields, auto_loadbalance: bool(), request_condition: text() },
    { api: 'backends', severity: 'high' },
  ),
  director: collection(
    { backends: set(), comment, quorum: int(), retries: int({ severity: 'medium' }), shield: text(), type: int() },
    { api: 'directors', severity: 'high' },
  ),
  acl: collection({ acl_id: lastingId }, { api: 'acls', severity: 'high' }),
  cache_setting: collection(
    { action: keyword, cache_condition: text(), stale_ttl: int(), ttl: int() },
    { api: 'cache_settings' },
  ),
  // The provider trims a statement before sending it, so a heredoc's last newline exists only in state.
  condition: collection(
    { priority: int(), statement: text({ canonical: trimmed, isFreeText: true }), type: text() },
    { api: 'conditions' },
  ),
  dynamicsnippet: collection(
    { priority: int(), snippet_id: lastingId, type: keyword },
    { api: 'dynamic_snippets', severity: 'high', ownedElsewhere: addedByWaf(/^ngwaf_config_/) },
  ),
  gzip: collection(
    {
      cache_condition: text(),
      content_types: set({ separator: /\s+/, keepsOrder: true, leftToCdn: isBlank }),
      extensions: set({ separator: /\s+/, keepsOrder: true, leftToCdn: isBlank }),
    },
    { api: 'gzips', severity: 'low' },
  ),
  header: collection(
    {
      action: keyword,
      cache_condition: text(),
      destination: text({ api: 'dst' }),
      ignore_if_set: bool(),
      priority: int(),
      regex: text({ isFreeText: true, computed: 'when-unset' }),
      request_condition: text(),
      response_condition: text(),
      source: text({
        api: 'src',
        computed: 'when-unset',
        isFreeText: true,
        content: (header) => ({ ...setByHeader(header), syntax: 'expression' }),
      }),
      substitution: text({ isFreeText: true, computed: 'when-unset', content: setByHeader }),
      type: keyword,
    },
    { api: 'headers' },
  ),
  rate_limiter: collection(
    {
      action: keyword,
      client_key: set({ separator: /,/, keepsOrder: true, canonical: trimmed }),
      feature_revision: int({ severity: 'low' }),
      http_methods: set({ separator: /,/, keepsOrder: true, canonical: (method) => method.trim().toUpperCase() }),
      logger_type: keyword,
      penalty_box_duration: int(),
      response: block({ content: prose(), content_type: text(), status: int() }),
      response_object_name: text(),
      rps_limit: int(),
      uri_dictionary_name: text(),
      window_size: int(),
    },
    { api: 'rate-limiters', severity: 'high', notInEveryRelease: true },
  ),
  request_setting: collection(
    {
      action: keyword,
      bypass_busy_wait: bool(),
      default_host: text(),
      force_miss: bool(),
      force_ssl: bool({ severity: 'high' }),
      geo_headers: inSomeReleases(bool()),
      hash_keys: text(),
      max_stale_age: int(),
      request_condition: text(),
      timer_support: bool(),
      xff: keyword,
    },
    { api: 'request_settings' },
  ),
  response_object: collection(
    {
      cache_condition: text(),
      content: freeText,
      content_type: text(),
      request_condition: text(),
      response: text(),
      status: int(),
    },
    { api: 'response_objects' },
  ),
  snippet: collection({ content: vclText, priority: int(), type: keyword }, { api: 'snippets', severity: 'high' }),
  vcl: collection({ content: vclText, main: bool() }, { api: 'vcls', severity: 'high' }),
};

export const computeBlocks = {
  backend: collection(backendFields, { api: 'backends', severity: 'high' }),
  package: block(
    {
      source_code_hash: text({ api: 'files_hash', leftToCdn: isBlank }),
      // What providers before 5.0 recorded as `source_code_hash`.
      archive_hash: text({ api: 'hashsum', uncompared: true }),
    },
    { severity: 'high', leftToCdn: isBlank },
  ),
  resource_link: inSomeReleases(collection({ resource_id: text() }, { api: 'resource', severity: 'high' })),
};
