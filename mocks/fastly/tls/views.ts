import type { AccountData, AccountRecord } from '../model.ts';
import { recordsIn } from '../rules/records.ts';
import { domainsOf, PATHS, reference, references, times } from './json-api.ts';

export function certificateView(record: AccountRecord): object {
  const { domains: _, subscription: __, ...attributes } = record.fields;
  return {
    ...reference('tls_certificate', record.id),
    attributes: { ...times(record), ...attributes },
    relationships: { tls_domains: references('tls_domain', domainsOf(record.fields)) },
  };
}

export function platformView(record: AccountRecord): object {
  const { not_before, not_after, replace, configuration_id } = record.fields;
  return {
    ...reference('tls_bulk_certificate', record.id),
    attributes: { ...times(record), not_before, not_after, replace },
    relationships: {
      tls_configurations: references('tls_configuration', [configuration_id]),
      tls_domains: references('tls_domain', domainsOf(record.fields)),
    },
  };
}

export function activationView(record: AccountRecord): object {
  const { certificate_id, configuration_id, domain, mutual_authentication_id: mutual } = record.fields;
  return {
    ...reference('tls_activation', record.id),
    attributes: { created_at: times(record).created_at },
    relationships: {
      tls_certificate: { data: reference('tls_certificate', certificate_id) },
      tls_configuration: { data: reference('tls_configuration', configuration_id) },
      tls_domain: { data: reference('tls_domain', domain) },
      ...(Boolean(mutual) && { mutual_authentication: { data: reference('mutual_authentication', mutual) } }),
    },
  };
}

export function keyView(record: AccountRecord): object {
  const attributes = { ...record.fields, created_at: times(record).created_at };
  return { ...reference('tls_private_key', record.id), attributes };
}

export function mutualView(record: AccountRecord, data: AccountData): object {
  return {
    ...reference('mutual_authentication', record.id),
    attributes: { ...times(record), ...record.fields },
    relationships: { tls_activations: references('tls_activation', activationsUsing(data, record.id)) },
  };
}

export function activationsUsing(data: AccountData, mutual: string): string[] {
  return recordsIn(data, PATHS.activation).flatMap(({ id, fields }) =>
    fields.mutual_authentication_id === mutual ? id : [],
  );
}

export function issuedFor(data: AccountData, subscription: string): AccountRecord[] {
  return recordsIn(data, PATHS.issued).filter(({ fields }) => fields.subscription === subscription);
}
