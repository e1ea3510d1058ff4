import type { NotLive } from '../../../core/value/not-live.ts';

const ASSETS = ['akamai_property', 'akamai_property_include'];
const ACTIVATIONS = ['akamai_property_activation', 'akamai_property_include_activation'];
const BUCKET = 'akamai_property_hostname_bucket';

export const NOT_LIVE: readonly NotLive[] = [
  {
    types: ['akamai_*'],
    attributes: ['contract_id', 'contract', 'group_id', 'group'],
    reason: "It says where to ask for the object. A property's or an include's own group is compared.",
  },
  {
    types: ASSETS,
    attributes: ['asset_id', 'property_id'],
    reason: 'It is another id of the same object.',
  },
  {
    types: ASSETS,
    attributes: ['use_hostname_bucket', 'type'],
    reason: 'It is chosen when the object is made, and cannot change under the same id.',
  },
  {
    types: ASSETS,
    attributes: ['latest_version', 'read_version', 'production_version', 'staging_version', 'version_notes'],
    reason: 'It numbers or labels a version. What the served version holds is compared.',
  },
  {
    types: [...ASSETS, ...ACTIVATIONS],
    attributes: ['rule_errors', 'rule_warnings', 'errors', 'warnings', 'validations'],
    reason: 'It is what validation said at the time.',
  },
  {
    types: ['akamai_property', BUCKET],
    attributes: ['hostnames.cert_status*', 'hostnames.ccm_cert_status*', 'pending_default_certs'],
    reason: "It is a certificate's progress, which changes by itself.",
  },
  {
    types: ['akamai_property'],
    attributes: ['hostnames.edge_hostname_id'],
    reason: 'It follows from `cname_to`, which is compared.',
  },
  { types: ['akamai_property'], attributes: ['hostnames.cname_type'], reason: 'The API allows one value only.' },
  {
    types: [BUCKET],
    attributes: ['hostnames.cname_to', 'hostnames.cnameTo', 'hostname_count'],
    reason: 'It follows from the hostnames and their edge hostnames, which are compared.',
  },
  {
    types: ACTIVATIONS,
    attributes: ['version'],
    reason: 'It names the version to serve. What is served is compared with that version.',
  },
  {
    types: [...ACTIVATIONS, BUCKET],
    attributes: [
      ...['activation_id', 'status', 'note', 'contact', 'contacts', 'notify_emails', 'compliance_record'],
      ...['auto_acknowledge_rule_warnings', 'timeout_for_activation'],
    ],
    reason: 'It belongs to one request to activate, and is no part of what is served.',
  },
  {
    types: ['akamai_edge_hostname'],
    attributes: ['product_id'],
    reason:
      'It is sent once, to make the edge hostname. The provider never reads it back, so state is no record of it.',
  },
  {
    types: ['akamai_edge_hostname'],
    attributes: ['status_update_email*'],
    reason: 'It says whom to tell about one request.',
  },
];
