import {
  block,
  bool,
  collection,
  type FieldTable,
  inSomeReleases,
  int,
  set,
  text,
} from '../../../core/value/fields.ts';
import { canonicalJson, parseJson } from '../../../core/value/json.ts';
import { isBlank, type Scalar } from '../../../core/value/value.ts';
import { bareId, networkNamed } from '../ids.ts';
import { RULES } from '../tree/field.ts';

export const hostname = (name: string): string => name.toLowerCase().replace(/\.$/, '');
const id = text({ uncompared: true, canonical: bareId });
const number = int({ uncompared: true });
const where = { contract_id: id, group_id: id };

/** What a hostname with a certificate of the Cloud Certificate Manager (CCM) has besides. */
export const CCM_SETTINGS = {
  ccm_certificates: block(
    { rsa_cert_id: text({ api: 'rsaCertId' }), ecdsa_cert_id: text({ api: 'ecdsaCertId' }) },
    { api: 'ccmCertificates', notInEveryRelease: true },
  ),
  mtls: block(
    {
      ca_set_id: text({ api: 'caSetId' }),
      check_client_ocsp: bool({ api: 'checkClientOcsp' }),
      send_ca_set_client: bool({ api: 'sendCaSetClient' }),
    },
    { notInEveryRelease: true },
  ),
  tls_configuration: block(
    {
      cipher_profile: text({ api: 'cipherProfile' }),
      disallowed_tls_versions: set({ api: 'disallowedTlsVersions' }),
      staple_server_ocsp_response: bool({ api: 'stapleServerOcspResponse' }),
      fips_mode: bool({ api: 'fipsMode' }),
    },
    { api: 'tlsConfiguration', notInEveryRelease: true },
  ),
};

/** What a version holds. */
export const CONTENT: FieldTable = {
  rule_format: text({ api: 'ruleFormat', leftToCdn: isBlank, computed: 'when-unset' }),
  // Certificate statuses change by themselves, and the edge hostname's id follows from `cname_to`.
  hostnames: collection(
    {
      cname_to: text({ api: 'cnameTo', canonical: hostname, leftToCdn: isBlank }),
      cert_provisioning_type: text({ api: 'certProvisioningType', leftToCdn: isBlank }),
      ...CCM_SETTINGS,
    },
    { key: (element) => hostname(String(element.cname_from ?? element.cnameFrom)), severity: 'high' },
  ),
  rules: RULES,
};

/** Its version numbers are read before the activations of the same apply, so they lag and are never drift. */
export const PROPERTY: FieldTable = {
  name: text(),
  contract_id: id,
  group_id: text({ api: 'groupId', canonical: bareId, severity: 'low' }),
  product_id: text({ api: 'productId', canonical: bareId, leftToCdn: isBlank, formerly: ['product'] }),
  latest_version: number,
  read_version: number,
  production_version: number,
  staging_version: number,
  use_hostname_bucket: bool({ uncompared: true }),
  // Another resource then owns the property's existence, and destroying this one does nothing.
  is_bootstrapped: inSomeReleases(bool({ uncompared: true })),
  ...CONTENT,
};

const { hostnames: _, ...withoutHostnames } = PROPERTY;
export const INCLUDE: FieldTable = withoutHostnames;

const activation = {
  version: int({ uncompared: true, isPlanned: true, severity: 'high' }),
  network: text({ uncompared: true, isPlanned: true, canonical: networkNamed }),
};

export const PROPERTY_ACTIVATION: FieldTable = { ...activation, property_id: id, contact: set({ uncompared: true }) };

export const INCLUDE_ACTIVATION: FieldTable = { ...activation, ...where, include_id: id };

export const HOSTNAME_BUCKET: FieldTable = {
  property_id: id,
  network: activation.network,
  hostnames: collection(
    {
      cert_provisioning_type: text({ leftToCdn: isBlank }),
      edge_hostname_id: text({ canonical: bareId, leftToCdn: isBlank }),
    },
    { key: (element) => hostname(String(element.cname_from)), severity: 'high' },
  ),
};

/** Its TTL and its certificate are in another API, so they are listed as not compared. */
export const EDGE_HOSTNAME: FieldTable = {
  ...where,
  edge_hostname: text({ api: 'edgeHostnameDomain', canonical: withEdgeSuffix, severity: 'high' }),
  ip_behavior: text({
    api: 'ipVersionBehavior',
    canonical: (behavior) => behavior.toUpperCase(),
    equivalent: areBothDualStack,
    leftToCdn: isBlank,
  }),
  https_service_binding: inSomeReleases(text({ api: 'httpsServiceBinding', leftToCdn: isBlank })),
  use_cases: set({ api: 'useCases', separator: /\n/ }),
  ttl: int(),
  certificate: int(),
};

export const CP_CODE: FieldTable = {
  ...where,
  name: text({ api: 'cpcodeName', severity: 'low' }),
  product_id: text({ canonical: bareId, leftToCdn: isBlank }),
};

/** The Edge Hostnames API has one name for both of Property Manager's kinds of dual stack. */
function areBothDualStack(...behaviors: Scalar[]): boolean {
  return behaviors.includes('IPV6_IPV4_DUALSTACK') && behaviors.every((one) => String(one).startsWith('IPV6_'));
}

function withEdgeSuffix(name: string): string {
  const isComplete = name === '' || /\.(edgesuite|edgekey|akamaized)\.net$/.test(hostname(name));
  return isComplete ? hostname(name) : `${hostname(name)}.edgesuite.net`;
}

/** State has them as JSON text, and the API as a list. */
export function useCases(raw: unknown): unknown {
  const list = typeof raw === 'string' ? parseJson(raw) : raw;
  if (Array.isArray(list)) return list.map(canonicalJson);
  return list === undefined ? raw : list;
}
