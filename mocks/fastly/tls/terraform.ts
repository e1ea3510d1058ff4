// What the provider records of a TLS object.
import type { AccountRecord } from '../model.ts';
import { type Attributes, type Placement, type StateResource, stateResource } from '../terraform/document.ts';
import type { Tls } from './console.ts';
import { domainsOf, PATHS } from './json-api.ts';
import { activationsUsing, issuedFor } from './views.ts';

const PEM = '-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n';

const toTheSecond = (time: unknown): string => String(time).replace('.000Z', 'Z');
const timesOf = (record: AccountRecord): Attributes => ({ created_at: record.createdAt, updated_at: record.updatedAt });

const TYPES: Record<string, [string, (record: AccountRecord, tls: Tls) => Attributes]> = {
  [PATHS.subscription]: [
    'subscription',
    (record, tls) => {
      const { certificate_authority, common_name, configuration, state = 'pending' } = record.fields;
      const [domains, certificate_id = ''] = [domainsOf(record.fields), issuedFor(tls.data, record.id)[0]?.id];
      const challenge = {
        record_name: `_acme-challenge.${domains[0]}`,
        record_type: 'CNAME',
        record_value: 'a.example',
      };
      return {
        ...{ ...timesOf(record), domains, certificate_authority, certificate_id, state },
        common_name: common_name ?? domains[0],
        configuration_id: tls.activationsOf(certificate_id)[0]?.fields.configuration_id ?? configuration,
        ...{ force_destroy: false, force_update: false, managed_http_challenges: [] },
        ...{ managed_dns_challenge: challenge, managed_dns_challenges: [challenge] },
      };
    },
  ],
  [PATHS.activation]: [
    'activation',
    ({ fields, createdAt }) => ({ mutual_authentication_id: null, ...fields, created_at: createdAt }),
  ],
  [PATHS.certificate]: [
    'certificate',
    (record) => {
      const { not_before: _, not_after: __, ...fields } = record.fields;
      return { ...fields, ...timesOf(record), certificate_body: PEM };
    },
  ],
  [PATHS.platform]: [
    'platform_certificate',
    (record) => {
      const { domains, configuration_id, replace, not_before, not_after } = record.fields;
      return {
        ...{ ...timesOf(record), domains, configuration_id, replace },
        ...{ not_before: toTheSecond(not_before), not_after: toTheSecond(not_after) },
        ...{ certificate_body: PEM, intermediates_blob: PEM, allow_untrusted_root: false },
      };
    },
  ],
  [PATHS.key]: [
    'private_key',
    ({ fields, createdAt }) => ({ ...fields, created_at: createdAt, key_pem: 'SECRET-key' }),
  ],
  [PATHS.mutual]: [
    'mutual_authentication',
    (record, tls) => {
      const ids = activationsUsing(tls.data, record.id).sort();
      return {
        ...record.fields,
        ...timesOf(record),
        cert_bundle: PEM,
        include: null,
        activation_ids: ids,
        tls_activations: ids,
      };
    },
  ],
};

export function tlsResource(tls: Tls, id: string, placement?: Placement): StateResource {
  const record = tls.get(id);
  const [type, attributesOf] = TYPES[record.collection] ?? [];
  if (!attributesOf) throw new Error(`The provider has no type for ${record.collection}`);
  const sensitive = type === 'private_key' ? ['key_pem'] : [];
  return stateResource(`fastly_tls_${type}`, { id, ...attributesOf(record, tls) }, placement, sensitive);
}

export function validationResource(tls: Tls, id: string, placement?: Placement): StateResource {
  const attributes = { id, subscription_id: id, certificate_id: issuedFor(tls.data, id)[0]?.id };
  return stateResource('fastly_tls_subscription_validation', attributes, placement);
}
