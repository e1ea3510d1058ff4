import { isLogging, type Kind, traitsOf } from '../schema/kinds.ts';

export type ServiceType = 'fastly_service_vcl' | 'fastly_service_compute' | 'fastly_service_v1';

/** Attribute names by API field, where they differ. Null marks a field that the provider does not record. */
type Renames = Readonly<Record<string, string | null>>;
type RenamesByKind = Readonly<Partial<Record<Kind, Renames>>>;

const without = (...fields: string[]): Renames => Object.fromEntries(fields.map((field) => [field, null]));

const BLOCK_NAMES: Partial<Record<Kind, string>> = {
  cache_settings: 'cache_setting',
  request_settings: 'request_setting',
  'rate-limiters': 'rate_limiter',
  resource: 'resource_link',
  'logging/azureblob': 'logging_blobstorage',
  'logging/pubsub': 'logging_googlepubsub',
};

const RENAMES: RenamesByKind = {
  backend: without(
    ...['comment', 'hostname', 'ipv4', 'ipv6', 'client_cert', 'ssl_hostname'],
    ...['tcp_keepalive_enable', 'tcp_keepalive_interval', 'tcp_keepalive_probes', 'tcp_keepalive_time'],
  ),
  condition: without('comment'),
  director: without('capacity'),
  header: { dst: 'destination', src: 'source' },
  healthcheck: without('comment'),
  request_settings: without('geo_headers'),
  snippet: without('dynamic'),
  'logging/bigquery': { user: 'email', template_suffix: 'template', format_version: null },
  'logging/digitalocean': without('redundancy'),
  'logging/ftp': without('hostname', 'ipv4'),
  'logging/gcs': without('public_key'),
  'logging/https': without('add_batch_size_header'),
  'logging/logentries': without('hostname', 'region', 'public_key'),
  'logging/loggly': without('public_key'),
  'logging/papertrail': without('public_key'),
  'logging/s3': { access_key: 's3_access_key', secret_key: 's3_secret_key', iam_role: 's3_iam_role' },
  'logging/splunk': without('request_max_bytes', 'request_max_entries'),
  'logging/syslog': without('hostname', 'ipv4', 'public_key'),
};

const VCL_LOGGING_FIELDS = without('format', 'format_version', 'placement', 'response_condition');

/** Provider 0.41, the last with `fastly_service_v1`. Null marks a block that it does not have. */
const LEGACY_BLOCK_NAMES: Partial<Record<Kind, string | null>> = {
  'rate-limiters': null,
  'logging/azureblob': 'blobstoragelogging',
  'logging/bigquery': 'bigquerylogging',
  'logging/gcs': 'gcslogging',
  'logging/grafanacloudlogs': null,
  'logging/https': 'httpslogging',
  'logging/logentries': 'logentries',
  'logging/newrelicotlp': null,
  'logging/papertrail': 'papertrail',
  'logging/s3': 's3logging',
  'logging/splunk': 'splunk',
  'logging/sumologic': 'sumologic',
  'logging/syslog': 'syslog',
};

const LEGACY_RENAMES: RenamesByKind = {
  backend: {
    ...without('keepalive_time', 'max_lifetime', 'max_use', 'prefer_ipv6', 'share_key'),
    ssl_hostname: 'ssl_hostname',
  },
  director: { capacity: 'capacity' },
  healthcheck: without('headers'),
  request_settings: { geo_headers: 'geo_headers' },
  'logging/gcs': { ...without('account_name', 'project_id', 'format_version'), user: 'email' },
  'logging/s3': without('file_max_bytes'),
};

/** The block that holds a kind, or null when the resource type has none. */
export function blockName(type: ServiceType, kind: Kind): string | null {
  const isAbsent = type === 'fastly_service_compute' ? traitsOf(kind).vclOnly : kind === 'resource';
  if (isAbsent) return null;
  const legacyName = type === 'fastly_service_v1' ? LEGACY_BLOCK_NAMES[kind] : undefined;
  return legacyName === undefined ? (BLOCK_NAMES[kind] ?? kind.replace('/', '_')) : legacyName;
}

export function renamesOf(type: ServiceType, kind: Kind): Renames {
  const renames = { log_processing_region: 'processing_region', ...RENAMES[kind] };
  if (type === 'fastly_service_vcl') return renames;
  if (type === 'fastly_service_v1') return { ...renames, log_processing_region: null, ...LEGACY_RENAMES[kind] };
  // New Relic OTLP is the one endpoint that keeps its VCL attributes on Compute.
  const dropsVclFields = isLogging(kind) && kind !== 'logging/newrelicotlp';
  return { ...renames, ...without('auto_loadbalance', 'request_condition'), ...(dropsVclFields && VCL_LOGGING_FIELDS) };
}
