// What the provider records of an enrollment.
import { type Attributes, managedResource, type Placement, type StateResource } from '../../shared/state-document.ts';
import type { Enrollment } from './enrollments.ts';

const RENAMED: Record<string, string> = {
  ...{ country: 'country_code', organizationName: 'organization', c: 'country_code', st: 'state', l: 'city' },
  ...{ o: 'organization', ou: 'organizational_unit' },
};

function block(object: object): Attributes[] {
  const nameOf = (key: string): string => RENAMED[key] ?? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return [
    Object.fromEntries(Object.entries(object).map(([key, value]) => [nameOf(key), structuredClone(value) ?? ''])),
  ];
}

function resource(type: string, id: number, attributes: Attributes, placement?: Placement): StateResource {
  const of = { provider: 'akamai/akamai', type: `akamai_cps_${type}` };
  return managedResource(of, { id: String(id), ...attributes }, placement);
}

export function enrollmentResource({ id, contractId, request }: Enrollment, placement?: Placement): StateResource {
  const { cn, sans, ...csr } = request.csr;
  const {
    secureNetwork,
    sniOnly,
    dnsNameSettings,
    clientMutualAuthentication: mutual,
    ...network
  } = request.networkConfiguration;
  const { sendCaListToClient, ocsp } = mutual?.authenticationOptions ?? {};
  const clientMutualAuthentication = mutual
    ? block({ setId: mutual.setId, sendCaListToClient, ocspEnabled: ocsp?.enabled })
    : [];
  const shared = {
    ...{ contract_id: `ctr_${contractId}`, common_name: cn, sans: sans.filter((name) => name !== cn), csr: block(csr) },
    ...{ secure_network: secureNetwork, sni_only: sniOnly, certificate_chain_type: request.certificateChainType },
    signature_algorithm: request.signatureAlgorithm ?? '',
    network_configuration: block({
      ...network,
      cloneDnsNames: dnsNameSettings.cloneDnsNames,
      clientMutualAuthentication,
    }),
    ...{
      admin_contact: block(request.adminContact),
      tech_contact: block(request.techContact),
      organization: block(request.org),
    },
    ...{ acknowledge_pre_verification_warnings: true, allow_duplicate_common_name: false },
  };
  if (request.thirdParty) {
    const own = { change_management: request.changeManagement, exclude_sans: request.thirdParty.excludeSans };
    return resource('third_party_enrollment', id, { ...shared, ...own }, placement);
  }
  const { certificateType: certificate_type, validationType: validation_type, ra: registration_authority } = request;
  const own = { certificate_type, validation_type, registration_authority, dns_challenges: [], http_challenges: [] };
  return resource('dv_enrollment', id, { ...shared, ...own }, placement);
}

/** The step that has its certificate issued: a validation, or an upload. */
export function workflowResource({ id, request }: Enrollment, placement?: Placement): StateResource {
  return request.thirdParty
    ? resource(
        'upload_certificate',
        id,
        { enrollment_id: id, certificate_rsa_pem: 'PEM', wait_for_deployment: false },
        placement,
      )
    : resource(
        'dv_validation',
        id,
        { enrollment_id: id, sans: [...request.csr.sans], status: 'coodinate-domain-validation' },
        placement,
      );
}
