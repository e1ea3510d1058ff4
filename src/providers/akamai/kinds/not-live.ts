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
];
