import { bool, int, nameOf, quoted, required, text } from './fields.ts';

const endpoint = {
  name: required(text()),
  format: text('%h %l %u %t "%r" %>s %b'),
  format_version: quoted(int(2)),
  placement: text(),
  response_condition: nameOf('condition', ''),
  log_processing_region: text('none'),
};

/** Endpoints that collect lines into files. */
const files = {
  ...endpoint,
  path: text(),
  period: quoted(int(3600)),
  timestamp_format: text('%Y-%m-%dT%H:%M:%S.000'),
  message_type: text('classic'),
  compression_codec: text(),
  gzip_level: quoted(int(0)),
  public_key: text(),
};

const withToken = { ...endpoint, token: text() };
const bucket = { ...files, bucket_name: text(), access_key: text() };
const tls = { tls_hostname: text(), tls_ca_cert: text(), tls_client_cert: text(), tls_client_key: text() };
const batches = { request_max_bytes: int(0), request_max_entries: int(0) };
const login = { user: text(), password: text() };
const google = { project_id: text(), account_name: text(), user: text(), secret_key: text() };
const host = { address: text(), hostname: text(), ipv4: text() };

/** The fields of each logging endpoint, by path under the version. */
export const LOGGING_FIELDS = {
  'logging/azureblob': { ...files, account_name: text(), container: text(), sas_token: text(), file_max_bytes: int() },
  'logging/bigquery': { ...endpoint, ...google, dataset: text(), table: text(), template_suffix: text('') },
  'logging/cloudfiles': { ...bucket, user: text(), region: text() },
  'logging/datadog': { ...withToken, region: text('US') },
  'logging/digitalocean': {
    ...bucket,
    secret_key: text(),
    domain: text('nyc3.digitaloceanspaces.com'),
    redundancy: text(),
  },
  'logging/elasticsearch': { ...endpoint, ...tls, ...batches, ...login, url: text(), index: text(), pipeline: text() },
  'logging/ftp': { ...files, ...host, ...login, port: quoted(int(21)) },
  'logging/gcs': { ...files, ...google, bucket_name: text() },
  'logging/grafanacloudlogs': { ...withToken, url: text(), user: text(), index: text() },
  'logging/heroku': { ...withToken, url: text() },
  'logging/honeycomb': { ...withToken, dataset: text() },
  'logging/https': {
    ...endpoint,
    ...tls,
    ...batches,
    url: text(),
    method: text('POST'),
    content_type: text(),
    header_name: text(),
    header_value: text(),
    json_format: text('0'),
    message_type: text('blank'),
    period: int(5),
    compression_codec: text(),
    gzip_level: int(0),
    add_batch_size_header: bool(false),
  },
  'logging/kafka': {
    ...endpoint,
    ...tls,
    ...login,
    brokers: text(),
    topic: text(),
    auth_method: text(),
    required_acks: text('1'),
    compression_codec: text(),
    request_max_bytes: int(0),
    parse_log_keyvals: bool(false),
    use_tls: quoted(bool(false)),
  },
  'logging/kinesis': {
    ...endpoint,
    topic: text(),
    region: text('us-east-1'),
    access_key: text(),
    secret_key: text(),
    iam_role: text(),
  },
  'logging/logentries': {
    ...withToken,
    hostname: text(),
    port: quoted(int(20000)),
    use_tls: quoted(bool(false)),
    region: text(),
    public_key: text(),
  },
  'logging/loggly': { ...withToken, public_key: text() },
  'logging/logshuttle': { ...withToken, url: text() },
  'logging/newrelic': { ...withToken, region: text('US') },
  'logging/newrelicotlp': { ...withToken, url: text(), region: text() },
  'logging/openstack': { ...bucket, url: text(), user: text() },
  'logging/papertrail': { ...endpoint, address: text(), port: quoted(int(514)), public_key: text() },
  'logging/pubsub': { ...endpoint, ...google, topic: text() },
  'logging/s3': {
    ...bucket,
    secret_key: text(),
    iam_role: text(),
    domain: text('s3.amazonaws.com'),
    acl: text(),
    redundancy: text(),
    file_max_bytes: int(),
    server_side_encryption: text(),
    server_side_encryption_kms_key_id: text(),
  },
  'logging/scalyr': { ...withToken, region: text('US'), project_id: text('logplex') },
  'logging/sftp': {
    ...files,
    ...login,
    address: text(),
    port: quoted(int(22)),
    secret_key: text(),
    ssh_known_hosts: text(),
    gzip_level: int(0),
  },
  'logging/splunk': { ...withToken, ...tls, ...batches, url: text(), use_tls: quoted(bool(false)) },
  'logging/sumologic': { ...endpoint, url: text(), message_type: text('classic') },
  'logging/syslog': {
    ...withToken,
    ...tls,
    ...host,
    port: quoted(int(514)),
    use_tls: quoted(bool(false)),
    message_type: text('classic'),
    public_key: text(),
  },
};
