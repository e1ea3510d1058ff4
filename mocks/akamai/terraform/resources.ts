import {
  type Attributes,
  identifier,
  managedResource,
  type Placement,
  type StateResource,
} from '../../shared/state-document.ts';
import type { AccountReader, ActivationRecord } from '../console/account-reader.ts';
import type { Asset, Hostname, Network, Owned, Version } from '../model.ts';
import type { Problem } from '../rules/validation.ts';
import { bare } from '../store.ts';
import { rulesString } from './rules-string.ts';

export interface ResourceOptions extends Placement {
  /** Replace what the provider would record. */
  readonly attributes?: Attributes;
}

export interface VersionedOptions extends ResourceOptions {
  /** Describe this version rather than the latest, as after importing it. */
  readonly version?: number;
  /** Record the network versions from before the described version went live, as the end of an apply does. */
  readonly lagging?: boolean;
}

export interface ActivationOptions extends ResourceOptions {
  readonly contact?: readonly string[];
}

function resource(type: string, name: string, attributes: Attributes, options: ResourceOptions): StateResource {
  const schemaVersion = type === 'akamai_property' ? 1 : 0;
  return managedResource(
    { provider: 'akamai/akamai', type, schemaVersion },
    { ...attributes, ...options.attributes },
    { name: identifier(name), ...options },
  );
}

function ownership({ contractId, groupId }: Owned): Attributes {
  return { contract_id: contractId, group_id: groupId };
}

function currentActivation(account: AccountReader, id: string, network: Network): ActivationRecord | undefined {
  return account.activations(id, network).find(({ status, type }) => status === 'ACTIVE' && type === 'ACTIVATE');
}

function networkVersion(
  account: AccountReader,
  id: string,
  network: Network,
  { lagging, version }: VersionedOptions,
): number | null {
  const current = currentActivation(account, id, network);
  if (!current) return null;
  return lagging && current.version === (version ?? account.latestVersion(id))
    ? current.previousVersion
    : current.version;
}

function versioned(asset: Asset, version: Version): Attributes {
  return {
    id: asset.id,
    name: asset.name,
    ...ownership(asset),
    product_id: asset.productId,
    asset_id: asset.assetId,
    latest_version: asset.versions.length,
    rule_format: version.ruleFormat,
  };
}

function hostnameBlock(hostname: Hostname): Attributes {
  const { cnameFrom, cnameTo, cnameType, certProvisioningType, edgeHostnameId = '' } = hostname;
  const { ccmCertificates: ccm, mtls, tlsConfiguration: tls } = hostname;
  return {
    cname_from: cnameFrom,
    cname_to: cnameTo,
    cname_type: cnameType,
    cert_provisioning_type: certProvisioningType,
    edge_hostname_id: edgeHostnameId,
    cert_status: [],
    ccm_certificates: ccm ? [{ rsa_cert_id: ccm.rsaCertId ?? '', ecdsa_cert_id: ccm.ecdsaCertId ?? '' }] : [],
    ccm_cert_status: [],
    mtls: mtls
      ? [
          {
            ca_set_id: mtls.caSetId,
            check_client_ocsp: mtls.checkClientOcsp ?? false,
            send_ca_set_client: mtls.sendCaSetClient ?? false,
          },
        ]
      : [],
    tls_configuration: tls
      ? [
          {
            cipher_profile: tls.cipherProfile,
            disallowed_tls_versions: tls.disallowedTlsVersions ?? [],
            staple_server_ocsp_response: tls.stapleServerOcspResponse ?? false,
            fips_mode: tls.fipsMode ?? false,
          },
        ]
      : [],
  };
}

function problemBlock({ type, title, detail, errorLocation, behaviorName = '' }: Problem): Attributes {
  return {
    type,
    title,
    detail,
    error_location: errorLocation,
    behavior_name: behaviorName,
    instance: '',
    status_code: 0,
  };
}

/** Describes the latest version, whether or not anything serves it. */
export function propertyResource(account: AccountReader, id: string, options: VersionedOptions = {}): StateResource {
  const asset = account.asset(id);
  const version = account.version(id, options.version);
  const { errors, warnings } = account.problems(id, version.number);
  const attributes = {
    ...versioned(asset, version),
    property_id: null,
    read_version: options.version ?? 0,
    staging_version: networkVersion(account, id, 'STAGING', options) ?? 0,
    production_version: networkVersion(account, id, 'PRODUCTION', options) ?? 0,
    use_hostname_bucket: asset.bucket !== undefined,
    hostnames: version.hostnames.map(hostnameBlock),
    rules: rulesString(version.rules, version.note),
    version_notes: version.note,
    rule_errors: errors.map(problemBlock),
    rule_warnings: warnings.map(problemBlock),
  };
  return resource('akamai_property', asset.name, attributes, options);
}

/** Unlike a property's, its network versions and problems are strings. */
export function includeResource(account: AccountReader, id: string, options: VersionedOptions = {}): StateResource {
  const asset = account.asset(id);
  const version = account.version(id, options.version);
  const { errors, warnings } = account.problems(id, version.number);
  const attributes = {
    ...versioned(asset, version),
    type: asset.includeType,
    latest_version: version.number,
    staging_version: String(networkVersion(account, id, 'STAGING', options) ?? ''),
    production_version: String(networkVersion(account, id, 'PRODUCTION', options) ?? ''),
    rules: rulesString(version.rules, version.note, 2),
    rule_errors: errors.length > 0 ? JSON.stringify(errors, null, 2) : '',
    rule_warnings: warnings.length > 0 ? JSON.stringify(warnings, null, 2) : '',
  };
  return resource('akamai_property_include', asset.name, attributes, options);
}

function served(account: AccountReader, id: string, network: Network): ActivationRecord {
  const current = currentActivation(account, id, network);
  if (!current) throw new Error(`${id} is not active on ${network}, so the provider would drop its activation`);
  return current;
}

function activated({ network, version, note }: ActivationRecord): Attributes {
  return { network, version, note, auto_acknowledge_rule_warnings: true, compliance_record: [], timeouts: [] };
}

export function activationResource(
  account: AccountReader,
  id: string,
  network: Network,
  options: ActivationOptions = {},
): StateResource {
  const activation = served(account, id, network);
  const attributes = {
    id: `${id}:${network}`,
    property_id: id,
    ...activated(activation),
    activation_id: activation.id,
    status: activation.status,
    contact: options.contact ?? activation.notifyEmails,
    errors: '',
    warnings: '',
    rule_errors: [],
  };
  return resource('akamai_property_activation', `${account.asset(id).name} ${network}`, attributes, options);
}

export function includeActivationResource(
  account: AccountReader,
  id: string,
  network: Network,
  options: ActivationOptions = {},
): StateResource {
  const asset = account.asset(id);
  const activation = served(account, id, network);
  const attributes = {
    id: [asset.contractId, asset.groupId, id, network].join(':'),
    include_id: id,
    ...ownership(asset),
    ...activated(activation),
    notify_emails: options.contact ?? activation.notifyEmails,
    validations: '',
  };
  return resource('akamai_property_include_activation', `${asset.name} ${network}`, attributes, options);
}

export function hostnameBucketResource(
  account: AccountReader,
  id: string,
  network: Network,
  options: ResourceOptions = {},
): StateResource {
  const asset = account.asset(id);
  const last = asset.bucket?.findLast((change) => change.network === network);
  const hostnames = account
    .hostnames(id, network)
    .map(({ cnameFrom, cnameTo, certProvisioningType, edgeHostnameId = '' }) => [
      cnameFrom,
      { cert_provisioning_type: certProvisioningType, edge_hostname_id: edgeHostnameId, cname_to: cnameTo },
    ]);
  const attributes = {
    id: `${id}:${network}`,
    property_id: id,
    ...ownership(asset),
    network,
    activation_id: last?.id ?? '',
    notify_emails: last?.notifyEmails ?? [],
    hostname_count: hostnames.length,
    hostnames: Object.fromEntries(hostnames),
  };
  return resource('akamai_property_hostname_bucket', `${asset.name} ${network}`, attributes, options);
}

export function edgeHostnameResource(account: AccountReader, id: string, options: ResourceOptions = {}): StateResource {
  const edge = account.edgeHostname(id);
  const attributes = {
    id: edge.id,
    ...ownership(edge),
    product_id: edge.productId,
    edge_hostname: edge.domain,
    ip_behavior: edge.ipVersionBehavior,
    use_cases: edge.useCases ? JSON.stringify(edge.useCases, null, 2) : '',
    https_service_binding: edge.httpsServiceBinding ?? '',
    certificate: null,
    status_update_email: null,
    ttl: null,
    timeouts: [],
  };
  return resource('akamai_edge_hostname', edge.domain, attributes, options);
}

export function cpCodeResource(account: AccountReader, id: string, options: ResourceOptions = {}): StateResource {
  const code = account.cpCode(id);
  const attributes = {
    id: bare(code.id),
    name: code.name,
    ...ownership(code),
    product_id: code.productId,
    timeouts: [],
  };
  return resource('akamai_cp_code', code.name, attributes, options);
}
