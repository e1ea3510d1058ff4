// What a new block must spell out even when it is blank: the provider requires it, or has another default.
import { own } from '../../../core/value/json.ts';
import type { Platform } from './service.ts';

const FILES = ['gzip_level', 'message_type', 'period', 'timestamp_format'];
const BUCKET = [...FILES, 'access_key', 'bucket_name'];

const BY_BLOCK: Readonly<Record<string, readonly string[]>> = {
  backend: [
    ...['address', 'between_bytes_timeout', 'connect_timeout', 'first_byte_timeout', 'max_conn', 'port'],
    ...['ssl_check_cert', 'weight'],
  ],
  condition: ['priority', 'statement', 'type'],
  director: ['backends', 'quorum', 'retries', 'type'],
  dynamicsnippet: ['priority', 'type'],
  header: ['action', 'destination', 'priority', 'type'],
  healthcheck: [
    ...['check_interval', 'expected_response', 'host', 'http_version', 'initial', 'method', 'path', 'threshold'],
    ...['timeout', 'window'],
  ],
  rate_limiter: [
    ...['action', 'client_key', 'feature_revision', 'http_methods', 'penalty_box_duration', 'rps_limit'],
    'window_size',
  ],
  resource_link: ['resource_id'],
  response: ['content', 'content_type', 'status'],
  response_object: ['response', 'status'],
  snippet: ['content', 'priority', 'type'],
  vcl: ['content'],

  logging_bigquery: ['dataset', 'project_id', 'table'],
  logging_blobstorage: [...FILES, 'account_name', 'container'],
  logging_cloudfiles: [...BUCKET, 'user'],
  logging_datadog: ['region', 'token'],
  logging_digitalocean: [...BUCKET, 'domain', 'secret_key'],
  logging_elasticsearch: ['index', 'url'],
  logging_ftp: [...FILES, 'address', 'password', 'path', 'port', 'user'],
  logging_gcs: [...FILES, 'bucket_name'],
  logging_googlepubsub: ['project_id', 'topic'],
  logging_grafanacloudlogs: ['index', 'token', 'url', 'user'],
  logging_heroku: ['token', 'url'],
  logging_honeycomb: ['dataset', 'token'],
  logging_https: ['gzip_level', 'json_format', 'message_type', 'method', 'period', 'url'],
  logging_kafka: ['brokers', 'topic'],
  logging_kinesis: ['region', 'topic'],
  logging_logentries: ['port', 'token', 'use_tls'],
  logging_loggly: ['token'],
  logging_logshuttle: ['token', 'url'],
  logging_newrelic: ['region', 'token'],
  logging_newrelicotlp: ['region', 'token'],
  logging_openstack: [...BUCKET, 'url', 'user'],
  logging_papertrail: ['address', 'port'],
  logging_s3: [...FILES, 'bucket_name', 'domain'],
  logging_scalyr: ['region', 'token'],
  logging_sftp: [...FILES, 'address', 'path', 'port', 'ssh_known_hosts', 'user'],
  logging_splunk: ['token', 'url'],
  logging_sumologic: ['message_type', 'url'],
  logging_syslog: ['address', 'message_type', 'port'],
};

export function isAlwaysWritten(platform: Platform | undefined, block: string, name: string): boolean {
  if (name === 'prefer_ipv6') return platform === 'compute';
  return name === 'format' || name === 'format_version' || (own(BY_BLOCK, block)?.includes(name) ?? false);
}
