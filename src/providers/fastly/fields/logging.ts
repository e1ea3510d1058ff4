import {
  bool,
  type CollectionField,
  collection,
  type FieldTable,
  inSomeReleases,
  int,
  secret,
  text,
} from '../../../core/value/fields.ts';
import { own } from '../../../core/value/json.ts';
import { isBlank } from '../../../core/value/value.ts';

const everywhere = {
  processing_region: text({ api: 'log_processing_region', canonical: (region) => region || 'none' }),
};

/** Compute states lack these, although the API returns them. */
const vclOnly = {
  format: text({ leftToCdn: isBlank }),
  format_version: int(),
  placement: text(),
  response_condition: text(),
};

const compression = { compression_codec: text(), gzip_level: int({ leftToCdn: (level) => level === -1 }) };
const files = { ...compression, message_type: text(), path: text(), period: int(), timestamp_format: text() };
const encryptedFiles = { ...files, public_key: text() };
const tls = { tls_ca_cert: text(), tls_client_cert: text(), tls_client_key: secret(), tls_hostname: text() };
const batches = { request_max_bytes: int(), request_max_entries: int() };
const google = { account_name: text(), project_id: text(), secret_key: secret() };
const host = { address: text(), port: int() };
const token = secret();
const region = text({ canonical: (name) => name.toUpperCase() });

interface LoggingKind {
  fields: FieldTable;
  /** Its segment in the API's paths, where that is not its name. */
  path?: string;
  /** Its block's name before provider 1.0. */
  formerly?: string;
  /** It came after provider 1.0. */
  isRecent?: boolean;
}

const KINDS: Readonly<Record<string, LoggingKind>> = {
  bigquery: {
    formerly: 'bigquerylogging',
    fields: {
      ...google,
      dataset: text(),
      email: secret({ api: 'user' }),
      table: text(),
      template: text({ api: 'template_suffix' }),
    },
  },
  blobstorage: {
    path: 'azureblob',
    formerly: 'blobstoragelogging',
    fields: { ...encryptedFiles, account_name: text(), container: text(), file_max_bytes: int(), sas_token: secret() },
  },
  cloudfiles: { fields: { ...encryptedFiles, access_key: secret(), bucket_name: text(), region, user: text() } },
  datadog: { fields: { region, token } },
  digitalocean: {
    fields: { ...encryptedFiles, access_key: secret(), bucket_name: text(), domain: text(), secret_key: secret() },
  },
  elasticsearch: {
    fields: { ...tls, ...batches, index: text(), password: secret(), pipeline: text(), url: text(), user: text() },
  },
  ftp: { fields: { ...encryptedFiles, ...host, password: secret(), user: text() } },
  gcs: {
    formerly: 'gcslogging',
    fields: { ...files, ...google, bucket_name: text(), user: text({ formerly: ['email'] }) },
  },
  googlepubsub: { path: 'pubsub', fields: { ...google, topic: text(), user: text() } },
  grafanacloudlogs: { isRecent: true, fields: { index: text(), token, url: text(), user: text() } },
  heroku: { fields: { token, url: text() } },
  honeycomb: { fields: { dataset: text(), token } },
  https: {
    formerly: 'httpslogging',
    fields: {
      ...tls,
      ...batches,
      ...compression,
      content_type: text(),
      header_name: text(),
      header_value: secret(),
      json_format: text(),
      message_type: text(),
      method: text(),
      period: int(),
      url: text(),
    },
  },
  kafka: {
    fields: {
      ...tls,
      auth_method: text(),
      brokers: text(),
      compression_codec: text(),
      parse_log_keyvals: bool(),
      password: secret(),
      request_max_bytes: int(),
      required_acks: text(),
      topic: text(),
      use_tls: bool(),
      user: text(),
    },
  },
  kinesis: { fields: { access_key: secret(), iam_role: text(), region: text(), secret_key: secret(), topic: text() } },
  logentries: { formerly: 'logentries', fields: { port: int(), token, use_tls: bool() } },
  loggly: { fields: { token } },
  logshuttle: { fields: { token, url: text() } },
  newrelic: { fields: { region, token } },
  newrelicotlp: { isRecent: true, fields: { ...vclOnly, region, token, url: text() } },
  openstack: { fields: { ...encryptedFiles, access_key: secret(), bucket_name: text(), url: text(), user: text() } },
  papertrail: { formerly: 'papertrail', fields: host },
  s3: {
    formerly: 's3logging',
    fields: {
      ...encryptedFiles,
      acl: text(),
      bucket_name: text(),
      domain: text(),
      file_max_bytes: int(),
      redundancy: text(),
      s3_access_key: secret({ api: 'access_key' }),
      s3_iam_role: text({ api: 'iam_role' }),
      s3_secret_key: secret({ api: 'secret_key' }),
      server_side_encryption: text(),
      server_side_encryption_kms_key_id: text(),
    },
  },
  scalyr: { fields: { project_id: text(), region, token } },
  sftp: {
    fields: {
      ...encryptedFiles,
      ...host,
      password: secret(),
      secret_key: secret(),
      ssh_known_hosts: text(),
      user: text(),
    },
  },
  splunk: { formerly: 'splunk', fields: { ...tls, token, url: text(), use_tls: bool() } },
  // A Sumo Logic collector's URL is its credential.
  sumologic: { formerly: 'sumologic', fields: { message_type: text(), url: secret() } },
  syslog: { formerly: 'syslog', fields: { ...tls, ...host, message_type: text(), token, use_tls: bool() } },
};

/** The blocks whose Pulumi names break the rule. */
const PULUMI_NAMES = { vcl: {}, compute: { heroku: 'loggingHeroku' } };

/** Fields that reached the logging blocks one at a time, so that a release can have one in some blocks only. */
const ADDED_LATER = new Set([
  ...['processing_region', 'format_version', 'file_max_bytes', 'compression_codec', 'gzip_level', 'period'],
  ...['account_name', 'project_id', 'region', 'use_tls', 'acl', 'iam_role', 's3_iam_role'],
]);

/** One block per logging kind. Each one's `api` is the path that lists it, below a version. */
export function loggingBlocks(platform: 'vcl' | 'compute'): Record<string, CollectionField> {
  const shared = platform === 'vcl' ? { ...everywhere, ...vclOnly } : everywhere;
  return Object.fromEntries(
    Object.entries(KINDS).map(([name, { fields, path = name, formerly, isRecent }]) => [
      `logging_${name}`,
      collection(withReleaseMarks({ ...fields, ...shared }), {
        api: `logging/${path}`,
        formerly: formerly ? [formerly] : [],
        notInEveryRelease: isRecent,
        pulumi: own(PULUMI_NAMES[platform], name),
      }),
    ]),
  );
}

function withReleaseMarks(fields: FieldTable): FieldTable {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, ADDED_LATER.has(name) ? inSomeReleases(field) : field]),
  );
}
