// Attributes that no scan compares, and that a rule goes by.

import { bool, type FieldTable, inSomeReleases, set, text } from '../../../core/value/fields.ts';
import { own } from '../../../core/value/json.ts';
import type { PlanRules } from '../../provider.ts';

interface ExtraType {
  kind: string;
  /** Its name in Pulumi's tokens. */
  pulumi: string;
  table: FieldTable;
}

const lowerCase = { canonical: (name: string): string => name.toLowerCase() };
const service = { kind: 'service', table: { reuse: inSomeReleases(bool()) } };
const certificate = { kind: 'certificate', table: { domains: set(lowerCase) } };
const store = { kind: 'store', table: { name: text() } };

const TYPES: Readonly<Record<string, ExtraType>> = {
  fastly_service_vcl: { ...service, pulumi: 'ServiceVcl' },
  fastly_service_v1: { ...service, pulumi: 'Servicev1' },
  fastly_service_compute: { ...service, pulumi: 'ServiceCompute' },
  fastly_tls_subscription: { ...certificate, pulumi: 'TlsSubscription' },
  fastly_tls_platform_certificate: { ...certificate, pulumi: 'TlsPlatformCertificate' },
  fastly_tls_activation: { kind: 'tls-activation', pulumi: 'TlsActivation', table: { domain: text(lowerCase) } },
  fastly_tls_mutual_authentication: {
    kind: 'mutual-authentication',
    pulumi: 'TlsMutualAuthentication',
    table: { name: text(), enforced: bool() },
  },
  fastly_ngwaf_workspace: { kind: 'workspace', pulumi: 'NgwafWorkspace', table: { name: text(), mode: text() } },
  fastly_kvstore: { ...store, pulumi: 'Kvstore' },
  fastly_configstore: { ...store, pulumi: 'Configstore' },
  fastly_secretstore: { ...store, pulumi: 'Secretstore' },
  fastly_compute_acl: { ...store, pulumi: 'ComputeAcl' },
};

export const EXTRAS: PlanRules['extras'] = {
  recognise: ({ type, attributes }) => {
    const known = own(TYPES, type);
    const id = typeof attributes.id === 'string' ? attributes.id : '';
    return known && { kind: known.kind, table: known.table, id, attributes };
  },
  bridged: (token) => {
    const name = /^fastly:index\/\w+:(\w+)$/.exec(token)?.[1];
    const [type, known] = Object.entries(TYPES).find(([, { pulumi }]) => pulumi === name) ?? [];
    return type && known ? { type, table: known.table } : undefined;
  },
};
