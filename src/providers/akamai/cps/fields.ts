import { camelCase } from '../../../core/text/words.ts';
import { block, bool, type FieldTable, inSomeReleases, int, secret, set, text } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { isBlank } from '../../../core/value/value.ts';
import { hostname } from '../fields/tables.ts';
import { bareId } from '../ids.ts';
import type { Enrollment } from './api.ts';

const HIGH = { severity: 'high' } as const;
const DERIVED = { computed: 'always' } as const;

/** Personal data, which is masked. `renamed` has those whose names in the API are not their own in camel case. */
function personal(names: string[], renamed: Record<string, string>): FieldTable {
  const apiNames = { ...Object.fromEntries(names.map((name) => [name, camelCase(name)])), ...renamed };
  return Object.fromEntries(Object.entries(apiNames).map(([name, api]) => [name, secret({ api })]));
}

const ADDRESS = ['phone', 'address_line_one', 'address_line_two', 'city', 'region', 'postal_code'];
const CONTACT = personal(['first_name', 'last_name', 'title', 'email', ...ADDRESS], {
  organization: 'organizationName',
  country_code: 'country',
});

const ENROLLMENT: FieldTable = {
  contract_id: text({ uncompared: true, canonical: bareId }),
  common_name: text({ ...HIGH, canonical: hostname }),
  sans: set({ ...HIGH, canonical: hostname }),
  secure_network: text(HIGH),
  sni_only: bool(HIGH),
  signature_algorithm: text({ api: 'signatureAlgorithm' }),
  certificate_chain_type: text({ api: 'certificateChainType', leftToCdn: isBlank }),
  csr: block({
    country_code: text({ api: 'c' }),
    state: text({ api: 'st' }),
    city: text({ api: 'l' }),
    organization: text({ api: 'o' }),
    organizational_unit: text({ api: 'ou' }),
    preferred_trust_chain: inSomeReleases(text({ api: 'preferredTrustChain', leftToCdn: isBlank })),
  }),
  network_configuration: block(
    {
      geography: text(),
      must_have_ciphers: text({ api: 'mustHaveCiphers', leftToCdn: isBlank }),
      preferred_ciphers: text({ api: 'preferredCiphers', leftToCdn: isBlank }),
      disallowed_tls_versions: set({ api: 'disallowedTlsVersions' }),
      ocsp_stapling: text({ api: 'ocspStapling', leftToCdn: isBlank }),
      quic_enabled: bool({ api: 'quicEnabled' }),
      clone_dns_names: bool(),
      client_mutual_authentication: block({ set_id: text(), send_ca_list_to_client: bool(), ocsp_enabled: bool() }),
    },
    HIGH,
  ),
  admin_contact: block(CONTACT, { api: 'adminContact', severity: 'low' }),
  tech_contact: block(CONTACT, { api: 'techContact', severity: 'low' }),
  organization: block(personal(['name', ...ADDRESS], { country_code: 'country' }), { api: 'org', severity: 'low' }),
};

export const DV_ENROLLMENT: FieldTable = {
  ...ENROLLMENT,
  certificate_type: text({ ...DERIVED, api: 'certificateType' }),
  validation_type: text({ ...DERIVED, api: 'validationType' }),
  registration_authority: text({ ...DERIVED, api: 'ra' }),
};

export const THIRD_PARTY_ENROLLMENT: FieldTable = {
  ...ENROLLMENT,
  change_management: bool({ api: 'changeManagement' }),
  exclude_sans: bool(),
};

export const WORKFLOW_STEP: FieldTable = { enrollment_id: int() };

/** Live `sans` always has the common name, and state only if its author listed it. */
export function valuesOf(enrollment: Enrollment, sansInState: readonly string[]): JsonObject {
  const { csr, networkConfiguration: network, thirdParty } = enrollment;
  const { setId, authenticationOptions: options } = network.clientMutualAuthentication ?? {};
  return {
    ...enrollment,
    common_name: csr.cn,
    sans: enrollment.names.filter((name) => name !== csr.cn || sansInState.includes(name)),
    secure_network: network.secureNetwork,
    sni_only: network.sniOnly,
    exclude_sans: thirdParty?.excludeSans ?? false,
    network_configuration: {
      disallowedTlsVersions: [],
      ...network,
      clone_dns_names: network.dnsNameSettings?.cloneDnsNames ?? false,
      client_mutual_authentication: network.clientMutualAuthentication
        ? {
            set_id: setId ?? '',
            send_ca_list_to_client: options?.sendCaListToClient ?? false,
            ocsp_enabled: options?.ocsp?.enabled ?? false,
          }
        : null,
    },
  };
}
